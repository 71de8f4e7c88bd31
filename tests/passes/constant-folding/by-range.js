// A comparison is settled by a range, and the conversion in it still runs.
// gone: < 16
export function f(x) {
  return (x & 15) < 16;
}
console.log(
  f({
    valueOf() {
      console.log("valueOf");
      return 2;
    },
  }),
);
