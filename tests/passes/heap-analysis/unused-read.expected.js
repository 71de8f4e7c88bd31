const point = { x: 1, y: 2 };
export function f() {
  point;
  return point.x;
}
console.log(f());
