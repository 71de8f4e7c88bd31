// An element that is an array stays one element.
// with: heap-analysis --tune=jitless
// new: .concat(
function join(near, far) {
  return [...near, ...far, [5, 6]].length;
}
console.log(join([1, 2], [3]), join([], [[4, 4]]));
