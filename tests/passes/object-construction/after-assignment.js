// Stores after `x = {}` join its literal.
// gone: point.x =
export function f(point, a) {
  point = {};
  point.x = a;
  return point;
}
console.log(JSON.stringify(f(null, 2)));
