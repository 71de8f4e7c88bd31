// An inner function passes both its arguments on, and is called from a closure.
// gone: larger =
export function largest(values) {
  function larger(a, b) {
    larger = Math.max;
    return larger(a, b);
  }
  return values.reduce((best, value) => larger(best, value), 0);
}
console.log(largest([3, 9, 4]), largest([]));
