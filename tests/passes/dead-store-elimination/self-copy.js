// A variable is not copied to itself.
// gone: x = x
export function f(x) {
  x = x;
  return x;
}
console.log(f(1));
