// With no starting value, the first element is not passed as an item.
// with: heap-analysis
export function f() {
  const list = [5, 2];
  return list.reduce((rest, x) => rest - x);
}
console.log(f());
