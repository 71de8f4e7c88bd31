// The value reads the object.
export function f(a) {
  const point = { x: a };
  point.y = point.x;
  return point;
}
console.log(JSON.stringify(f(1)));
