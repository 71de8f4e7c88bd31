// An object pattern becomes reads, and its default a test.
// with: let-to-var
// gone: y = 1 }
export function f(n) {
  const { x, y = 1 } = { x: n };
  return x + y;
}
console.log(f(2));
