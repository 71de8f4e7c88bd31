function sum(n, term) {
  let total = 0;
  for (let i = 0; i < n; i++) {
    total += term(i);
  }
  return total;
}
function sum_1(n, term) {
  let total = 0;
  for (let i = 0; i < n; i++) {
    total += term(i);
  }
  return total;
}
const square = (i) => i * i;
const double = (i) => i + i;
export function f(n) {
  return sum(n, square) - sum_1(n, double);
}
console.log(f(5));
