// The product calls `valueOf` on each trip.
// with: let-to-var
export function f(n, w) {
  while (n--) console.log(w * 3);
}
f(2, {
  valueOf() {
    console.log("valueOf");
    return 2;
  },
});
