// Arithmetic on proved numbers moves out of the loop.
// with: let-to-var
// gone: i * (w * h + 1)
export function f(n, a, b) {
  const w = +a,
    h = +b;
  let sum = 0;
  for (let i = 0; i < n; i++) sum += i * (w * h + 1);
  return sum;
}
console.log(f(3, 2, 4), f(0, 2, 4));
