export function f(show) {
  const point = {};
  show(point);
  point.x = 1;
}
f((point) => console.log("x" in point));
