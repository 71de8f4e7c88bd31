// The guard would throw, although the loop never runs.
// with: let-to-var licm
export function f(n, x) {
  let sum = 0;
  for (let i = 0; i < n; i++) sum += i & (w * 4 - 1);
  let w = x;
  return sum;
}
console.log(f(0, 1));
