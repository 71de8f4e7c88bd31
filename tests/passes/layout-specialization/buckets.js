// The table is filled out of order, and only read by index.
// with: heap-analysis --tune=quickjs
// new: .fill()
export function count(size) {
  const buckets = new Array(size | 0);
  buckets[size - 1 | 0] = 1;
  return (buckets[0] ?? 0) + buckets.length;
}
console.log(count(4));
