// A spread fills a hole, and `concat` keeps it.
// with: heap-analysis --tune=jitless
function join(near, far) {
  return 3 in [...near, ...far];
}
console.log(join([1, 2], [3, , 4]));
