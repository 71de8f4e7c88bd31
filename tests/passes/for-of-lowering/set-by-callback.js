// The callback works on a copy of `total`, and sees the entry that the loop adds.
// with: --tune=hermes heap-analysis let-to-var destructuring propagation dead-store-elimination
// new: .forEach(
const sizes = new Set([1, 2]);
export function sum(total) {
  for (const size of sizes) {
    if (size === 1) continue;
    if (size < 4) sizes.add(size + 1);
    total += size;
  }
  return total;
}
console.log(sum(10));
