// A `var` propagates.
// gone: * size
// new: * 8
export function f(n) {
  var size = 8;
  return n * size;
}
console.log(f(2));
