// Only the values are used.
// with: heap-analysis let-to-var destructuring propagation dead-store-elimination
// new: .values()
const sizes = new Map([["a", 1]]);
for (const [, size] of sizes) {
  if (size < 3) sizes.set(size, size + 1);
  console.log(size);
}
