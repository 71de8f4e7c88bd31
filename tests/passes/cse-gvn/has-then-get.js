// A key that is tested and then read is looked up once.
// with: heap-analysis
// gone: .has(
export function count(words) {
  const groups = new Map();
  let total = 0;
  for (let i = 0; i < words; i++) {
    const key = i % 3;
    total += groups.has(key) ? groups.get(key).length : 0;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(i);
  }
  return total;
}
console.log(count(10));
