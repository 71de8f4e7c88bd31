// The variable may hold no object yet.
// with: let-to-var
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
