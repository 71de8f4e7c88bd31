// A sum needs no call for each element.
// with: heap-analysis inlining
// gone: .reduce(
export function f(a, b) {
  const prices = [a, b, 3];
  return prices.reduce((sum, price) => sum + price, 0);
}
console.log(f(1, 2), f("1", 2));
