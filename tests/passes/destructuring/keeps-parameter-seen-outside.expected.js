export const check = ({ db, user, unused }) => db + user;
console.log(check({ db: 1, user: 2 }));
