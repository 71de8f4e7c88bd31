// A test runner may read the pattern from the text of the function.
// with: heap-analysis
export const check = ({ db, user, unused }) => db + user;
console.log(check({ db: 1, user: 2 }));
