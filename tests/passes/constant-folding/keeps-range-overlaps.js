// The range does not settle the comparison.
export function f(x) {
  return (x & 15) < 15;
}
console.log(f(14), f(15));
