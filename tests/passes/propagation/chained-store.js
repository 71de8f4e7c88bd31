// Both variables of a chained store hold the same value.
// gone: log(a, b)
export function f(make) {
  var a, b;
  a = b = make();
  console.log(a, b);
}
f(() => 1);
