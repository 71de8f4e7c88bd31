// The fields of an object become variables, and a missing one is `undefined`.
// with: let-to-var
// gone: p.x
// gone: p.z
export function f(a, b, flip) {
  const p = { x: a, y: b };
  if (flip) p.x = -p.x;
  console.log(p.x * p.y, p.z);
}
f(2, 3, true);
