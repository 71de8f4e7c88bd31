// A negative quotient is rounded down, not towards zero.
export function f(n) {
  return Math.floor((n | 0) / 3);
}
console.log(f(-1));
