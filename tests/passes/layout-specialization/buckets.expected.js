export function count(size) {
  var t;
  const buckets = (t = size | 0, t <= 1048576 ? new Array(t).fill() : new Array(t));
  buckets[size - 1 | 0] = 1;
  return (buckets[0] ?? 0) + buckets.length;
}
console.log(count(4));
