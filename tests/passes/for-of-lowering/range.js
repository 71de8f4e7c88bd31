// The generator's loop and the loop that consumes it become one.
// with: heap-analysis
// gone: of range(
function* range(n) {
  for (let i = 0; i < n; i++) yield i;
}
export function f(size) {
  let sum = 0;
  for (const k of range(size)) sum += k;
  return sum;
}
console.log(f(4));
