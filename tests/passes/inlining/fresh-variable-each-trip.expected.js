export function f(n) {
  var n_1, seen;
  while (n--) {
    console.log((n_1 = n, seen = void 0, n_1 && (seen = n_1, void 0), seen));
  }
}
f(2);
