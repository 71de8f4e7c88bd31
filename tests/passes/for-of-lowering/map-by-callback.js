// A value that one trip leaves for the next stays outside the callback.
// with: --tune=quickjs heap-analysis let-to-var destructuring propagation dead-store-elimination dead-code-elimination
// new: .forEach(
const sizes = new Map([["a", 1], ["b", 2]]);
export function show() {
  for (const [name, size] of sizes) {
    var before;
    console.log(name, before);
    before = size;
  }
}
show();
