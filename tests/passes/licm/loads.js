// A plain field that never changes is read before the loop.
// with: heap-analysis
// gone: i * config.rate
export function f(n) {
  const config = { rate: 3 };
  let sum = 0;
  for (let i = 0; i < n; i++) sum += i * config.rate;
  return sum;
}
console.log(f(4));
