export function f(make) {
  var b;
  var a = b = make();
  b++;
  console.log(a, b);
}
f(() => 1);
