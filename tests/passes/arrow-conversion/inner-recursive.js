// An inner function that calls itself becomes an arrow, and the exported one around it stays.
// gone: function power(
export function powers(base) {
  function power(n) {
    return n === 0 ? 1 : base * power(n - 1);
  }
  return power(2) + power(3);
}
console.log(powers(2), powers(3));
