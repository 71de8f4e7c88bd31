export function f(a, b) {
  const product = a * b;
  return false;
}
console.log(f(1, 2), f(1n, 2n));
