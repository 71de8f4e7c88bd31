// The store goes to the object that the variable held before.
// with: let-to-var
export function f() {
  var p = { x: 1 };
  p.x = ((p = { x: 2 }), 3);
  return p.x;
}
console.log(f());
