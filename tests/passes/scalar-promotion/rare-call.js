// A callee in a branch sees the current value, and its change is picked up.
// with: let-to-var
// gone: seed * 75
let seed = 1;
export const f = function (count, report) {
  const n = count | 0;
  for (let i = 0; i < n; i++) {
    seed = (seed * 75) & 0xffff;
    if (i === 2) report();
  }
};
f(5, () => {
  console.log(seed);
  seed = 7;
});
console.log(seed);
