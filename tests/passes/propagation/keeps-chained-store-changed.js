// The inner variable of the chain has changed since.
export function f(make) {
  var a, b;
  a = b = make();
  b++;
  console.log(a, b);
}
f(() => 1);
