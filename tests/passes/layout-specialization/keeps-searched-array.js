// `indexOf` skips holes.
// with: heap-analysis --tune=quickjs
export function count(size) {
  const buckets = new Array(size | 0);
  buckets[size - 1 | 0] = 1;
  return buckets.indexOf(undefined);
}
console.log(count(4));
