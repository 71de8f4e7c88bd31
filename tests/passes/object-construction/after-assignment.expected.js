export function f(point, a) {
  point = { x: a };
  return point;
}
console.log(JSON.stringify(f(null, 2)));
