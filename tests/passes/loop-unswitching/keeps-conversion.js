// The test calls `valueOf` on each trip.
// with: let-to-var
export function f(n, limit) {
  while (n--) {
    if (limit > 1) console.log(n);
  }
}
f(2, {
  valueOf() {
    console.log("valueOf");
    return 2;
  },
});
