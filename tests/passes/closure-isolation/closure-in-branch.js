// The closure captures a copy that lives in its branch.
// gone: => value + step
export function f(value, step, lazy) {
  if (lazy) return () => value + step;
  return value + step;
}
console.log(f(1, 2, true)(), f(1, 2, false));
