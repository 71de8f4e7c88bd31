// The missing fields come from a prototype, or from the array itself.
// with: let-to-var
export function f() {
  const p = { x: 1 },
    pair = [1, 2];
  return [typeof p.toString, pair.length];
}
console.log(f());
