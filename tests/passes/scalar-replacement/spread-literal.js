// A literal that is only spread is written out.
// with: let-to-var
// gone: ...
export function spread(a, b) {
  const corners = [a, b, a * b];
  return Math.max(...corners) - Math.min(...corners);
}
console.log(spread(2, -3));
