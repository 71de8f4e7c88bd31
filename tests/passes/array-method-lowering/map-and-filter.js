// Each method of a chain becomes a loop that fills a new array.
// with: heap-analysis
// gone: .map(
// gone: .filter(
export function f(a) {
  const list = [a | 0, 2, 3];
  return list.map((x, i) => x * i).filter((x) => x > 0).join();
}
console.log(f(1));
