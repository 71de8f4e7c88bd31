// The loop's test calls `valueOf`, which reads the variable.
// with: let-to-var
let seed = 1;
export const f = function (n) {
  for (let i = 0; i < n; i++) seed = (seed * 75) & 0xffff;
};
f({
  valueOf() {
    console.log(seed);
    return 2;
  },
});
