export function f() {
  var p = { x: 1 };
  p.x = (p = { x: 2 }, 3);
  return p.x;
}
console.log(f());
