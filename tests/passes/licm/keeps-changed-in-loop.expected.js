export function f(n, a) {
  var w = +a;
  while (n--) {
    console.log(w * 3);
    w++;
  }
}
f(2, 1);
