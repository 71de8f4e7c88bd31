// The read runs a getter on each trip.
// with: let-to-var
export function f(n, cfg) {
  while (n--) console.log(cfg.rate);
}
let calls = 0;
f(2, {
  get rate() {
    return ++calls;
  },
});
