// A parameter's pattern moves into the body, and becomes plain reads.
// with: heap-analysis
// gone: { x, y }
function length({ x, y }) {
  return x * x + y * y;
}
export function f(a, b) {
  return length({ x: a, y: b });
}
console.log(f(3, 4));
