// The test runs a getter on each trip.
// with: let-to-var
export function f(n, options) {
  while (n--) {
    if (options.on) console.log(n);
  }
}
f(2, {
  get on() {
    console.log("getter");
    return true;
  },
});
