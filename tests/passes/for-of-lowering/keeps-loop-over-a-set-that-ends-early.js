// `forEach` cannot stop.
// with: --tune=hermes heap-analysis let-to-var destructuring propagation dead-store-elimination
const sizes = new Set([1, 2, 3]);
export function show() {
  for (const size of sizes) {
    console.log(size);
    if (size === 2) break;
  }
}
show();
