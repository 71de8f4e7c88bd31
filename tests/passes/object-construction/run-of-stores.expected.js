export function f(a, b) {
  const point = { x: a, y: b };
  return point;
}
console.log(JSON.stringify(f(1, 2)));
