// The loop stores to the field through another name.
// with: heap-analysis
export function f(n) {
  const config = { rate: 3 }, alias = config;
  let sum = 0;
  for (let i = 0; i < n; i++) {
    sum += config.rate;
    alias.rate = i;
  }
  return sum;
}
console.log(f(4));
