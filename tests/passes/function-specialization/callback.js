// Each call gets a copy, which then has only one callback.
// with: heap-analysis
// gone: sum(n, double)
function sum(n, term) {
  let total = 0;
  for (let i = 0; i < n; i++) total += term(i);
  return total;
}
const square = (i) => i * i, double = (i) => i + i;
export function f(n) {
  return sum(n, square) - sum(n, double);
}
console.log(f(5));
