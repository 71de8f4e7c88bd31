// Values of one type are compared by the shorter operator.
// with: -Os
// gone: ===
export function f(a, b) {
  return +a === +b;
}
console.log(f("1", 1));
