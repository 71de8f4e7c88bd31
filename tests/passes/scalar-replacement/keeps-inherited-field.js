// The missing fields come from a prototype.
// with: let-to-var
export function f() {
  const p = { x: 1 },
    pair = [1, 2];
  return [typeof p.toString, typeof pair.map];
}
console.log(f());
