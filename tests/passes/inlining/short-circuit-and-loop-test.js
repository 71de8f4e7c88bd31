// Calls in a loop's test and behind `&&` get room for their statements.
// with: dead-code-elimination
// gone: hasBit
function hasBit(n) {
  for (; n; n >>= 1) if (n & 1) return true;
  return false;
}
export function f(n) {
  while (n < 9 && hasBit(n)) console.log(n--);
}
f(2);
f(9);
