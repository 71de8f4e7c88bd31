// An interpreter compares integers faster than it calls.
// with: --tune=quickjs
// gone: Math.min
// gone: Math.max
export function f(a, b) {
  return [Math.min(a | 0, b | 0), Math.max(a | 0, 3)];
}
console.log(f(1, 2), f(5, -4));
