// The value is worked out once.
// with: --tune=quickjs heap-analysis
// gone: fill(
export function f() {
  const rows = new Array(3).fill([]);
  return rows[0] === rows[2];
}
console.log(f());
