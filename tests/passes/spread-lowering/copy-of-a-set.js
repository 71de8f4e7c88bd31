// The loop can then go through `forEach`.
// with: --tune=hermes heap-analysis
// gone: Array.from(
const names = new Set(["a", "b"]);
export function list() {
  const copy = Array.from(names);
  return copy.join() + [...names, "c"].join();
}
console.log(list());
