// The chain gives the part itself, which is no boolean.
// with: profile propagation --tune=quickjs
export const first = (a, b) => { return a || b; };
let last;
for (let i = 1; i < 400; i++) last = first(i, 0);
console.log(last);
