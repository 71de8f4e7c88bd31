// Each argument is worked out from the old parameters.
// gone: gcd(b,
export function gcd(a, b) {
  return b === 0 ? a : gcd(b, a % b);
}
console.log(gcd(84, 36));
