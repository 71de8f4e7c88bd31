export function f(n) {
  for (var i = 0; i < n; i++) {
    var odd = i % 2;
    var seen = void 0;
    if (odd) {
      seen = i;
    }
    console.log(seen);
  }
}
f(3);
