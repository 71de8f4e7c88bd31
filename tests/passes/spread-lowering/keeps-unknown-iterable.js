// A set has no elements to count through.
// with: heap-analysis --tune=quickjs
export function gather(source) {
  const items = [];
  items.push(...source);
  return items.join();
}
console.log(gather(new Set([1, 2])));
