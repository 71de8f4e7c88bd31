// NaN is not equal to itself.
export function f(x) {
  const n = +x;
  return n === n;
}
console.log(f("a"), f(1));
