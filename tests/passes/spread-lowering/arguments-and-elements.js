// The elements of a literal stand in the place of its spread, in their order.
// gone: ...[
export function f(x, y) {
  console.log(...[x, y], [0, ...[y, x]]);
}
f(1, 2);
