export function f(n) {
  var seen;
  while (n--) {
    console.log((seen = void 0, n && (seen = n, void 0), seen));
  }
}
f(2);
