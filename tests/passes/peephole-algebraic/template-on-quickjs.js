// A template of primitives becomes a sum where that is faster.
// with: --tune=quickjs
// gone: ${
export function f(x) {
  const n = +x;
  return `${n}${n}px`;
}
console.log(f(2));
