export function gather(source) {
  const items = [];
  items.push(...source);
  return items.join();
}
console.log(gather(new Set([1, 2])));
