// The callee's `var` starts as `undefined` on every trip.
// with: dead-code-elimination
// gone: mark
function mark(n) {
  var seen;
  if (n) seen = n;
  return seen;
}
export function f(n) {
  while (n--) console.log(mark(n));
}
f(2);
