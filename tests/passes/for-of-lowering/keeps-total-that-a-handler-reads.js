// A copy of `total` would not be written back when the body throws.
// with: --tune=hermes heap-analysis let-to-var destructuring propagation dead-store-elimination
const sizes = new Set([1, 2, 3]);
export function sum() {
  let total = 0;
  try {
    for (const size of sizes) {
      total += size;
      if (size === 2) throw size;
    }
  } catch {}
  return total;
}
console.log(sum());
