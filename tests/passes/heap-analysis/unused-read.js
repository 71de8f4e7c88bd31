// A read of a plain field runs no getter, so it can go if its value is unused.
// with: dead-code-elimination
// gone: point.y
const point = { x: 1, y: 2 };
export function f() {
  point.y;
  return point.x;
}
console.log(f());
