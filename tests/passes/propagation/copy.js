// A copy is replaced by its original.
// gone: copy * copy
export function f(input) {
  var copy = input;
  return copy * copy;
}
console.log(f(3));
