// Stores after a declaration join its literal.
// gone: point.x =
// gone: point.y =
export function f(a, b) {
  const point = {};
  point.x = a;
  point.y = b;
  return point;
}
console.log(JSON.stringify(f(1, 2)));
