// NaN is neither less than a number nor at least that.
export function f(a, b) {
  return !(+a < +b);
}
console.log(f(NaN, 1));
