// Arithmetic on proved numbers is computed once.
// gone: log(y * width + x)
export function f(a, b, c, edge) {
  const x = +a,
    y = +b,
    width = +c;
  const left = (y * width + x) * 4;
  if (edge) console.log(y * width + x);
  return left;
}
console.log(f(1, 2, 3, true));
