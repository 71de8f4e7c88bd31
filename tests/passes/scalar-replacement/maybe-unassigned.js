// Reading a field still fails if no object was stored.
// with: let-to-var
// gone: x: 1
export function f(ok) {
  var p;
  if (ok) p = { x: 1 };
  return p.x;
}
try {
  console.log(f(false));
} catch (error) {
  console.log(error.name);
}
