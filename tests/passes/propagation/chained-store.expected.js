export function f(make) {
  var b;
  var a = b = make();
  console.log(b, b);
}
f(() => 1);
