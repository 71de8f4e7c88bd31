// A captured variable is stored once, after the loop.
// with: let-to-var
// gone: seed * 75
let seed = 1;
export const f = function (count) {
  const n = count | 0;
  for (let i = 0; i < n; i++) seed = (seed * 75) & 0xffff;
};
f(5);
console.log(seed);
