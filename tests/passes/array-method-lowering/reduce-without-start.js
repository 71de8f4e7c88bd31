// With no start, the first element is one.
// with: heap-analysis
// new: for (
export function f() {
  const list = [5, 2];
  return list.reduce((rest, x) => rest - x);
}
console.log(f());
