export function f(a, b) {
  return !(+a < +b);
}
console.log(f(NaN, 1));
