// The read would throw before a loop that never runs.
// with: heap-analysis
export function f(n) {
  const config = n ? { rate: 3 } : null;
  let sum = 0;
  for (let i = 0; i < n; i++) sum += config.rate;
  return sum;
}
console.log(f(0), f(2));
