export const f = (x) => ({ a: console.log(1), b: x, a: 2, c: 3 });
console.log(JSON.stringify(f(1)));
