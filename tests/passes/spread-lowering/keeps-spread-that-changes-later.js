// The first list is copied before it grows.
// with: heap-analysis --tune=jitless
function join(near, far) {
  return [...near, near.push(0), ...far].length;
}
console.log(join([1, 2], [3]));
