// The loop changes the variable, and its type.
// with: let-to-var licm
export function f(n, w, next) {
  let sum = 0;
  for (let i = 0; i < n; i++) {
    sum += i & (w * 4 - 1);
    w = next;
  }
  return sum;
}
console.log(
  f(3, 1, {
    valueOf() {
      console.log("valueOf");
      return 2;
    },
  }),
);
