export function count(size) {
  const buckets = new Array(size | 0);
  buckets[size - 1 | 0] = 1;
  return buckets.indexOf(void 0);
}
console.log(count(4));
