// Behind a `typeof` guard the invariant moves, and other types take the original loop.
// with: let-to-var licm
// new: typeof w === "number"
export function f(n, w) {
  let sum = 0;
  for (let i = 0; i < n; i++) sum += i & (w * 4 - 1);
  return sum;
}
console.log(
  f(9, 2),
  f(2, {
    valueOf() {
      console.log("valueOf");
      return 2;
    },
  }),
);
