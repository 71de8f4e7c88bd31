export function f(x) {
  var a = +x;
  var b = +x;
  console.log(a, b);
  void 0;
  2;
}
f(1);
