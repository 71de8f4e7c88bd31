// Each product calls `valueOf`.
export function f(x) {
  return [x * 3 + 1, x * 3 + 1];
}
console.log(
  f({
    valueOf() {
      console.log("valueOf");
      return 2;
    },
  }),
);
