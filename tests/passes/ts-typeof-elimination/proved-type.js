// The type of a computed value is known.
// gone: typeof
export function f(n) {
  let size = +n;
  return typeof size;
}
console.log(f("2"));
