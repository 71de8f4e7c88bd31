// Other code gets the object.
// with: let-to-var
export function f(change) {
  const p = { x: 1 };
  change(p);
  return p.x;
}
console.log(f((p) => p.x++));
