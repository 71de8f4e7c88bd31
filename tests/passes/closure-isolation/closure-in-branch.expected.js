export function f(value, step, lazy) {
  if (lazy) {
    const step_1 = step;
    const value_1 = value;
    return () => value_1 + step_1;
  }
  return value + step;
}
console.log(f(1, 2, true)(), f(1, 2, false));
