// The two zeros and NaN still go to the call.
// with: --tune=hermes heap-analysis
// new: >
export function larger(a, b) {
  return Math.max(+a, +b);
}
console.log(larger(1, 2.5), larger(3, 2), 1 / larger(-0, 0), larger(NaN, 1), larger(1, NaN));
