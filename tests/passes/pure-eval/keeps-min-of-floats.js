// A comparison gets NaN and -0 wrong.
// with: --tune=quickjs
export function f(a, b) {
  return Math.min(+a, +b);
}
console.log(f(NaN, 1), f(-0, 0));
