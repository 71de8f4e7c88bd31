export function largest(values) {
  function larger(a, b) {
    return (0, Math.max)(a, b);
  }
  return values.reduce((best, value) => larger(best, value), 0);
}
console.log(largest([3, 9, 4]), largest([]));
