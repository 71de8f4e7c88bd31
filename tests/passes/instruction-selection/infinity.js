// `Infinity` is a global, which is looked up each time.
// with: --tune=hermes propagation constant-folding
// new: [1 / 0, -1 / 0, 0 / 0]
export function f() {
  return [Infinity, -Infinity, NaN];
}
console.log(f().join());
