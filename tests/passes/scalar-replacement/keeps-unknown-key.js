// The key is not known.
// with: let-to-var
export function f(key) {
  const p = { x: 1, y: 2 };
  p[key] = 5;
  return p.x;
}
console.log(f("x"));
