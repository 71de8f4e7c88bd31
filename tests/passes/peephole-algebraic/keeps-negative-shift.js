// An unsigned shift changes a negative integer.
export function f(x) {
  return (x | 0) >>> 0;
}
console.log(f(-1));
