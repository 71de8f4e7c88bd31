// A call of a built-in on a number is made once.
// gone: + Math.sqrt
export function f(a) {
  const n = +a;
  return Math.sqrt(n) + Math.sqrt(n);
}
console.log(f(9));
