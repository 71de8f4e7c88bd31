// The run goes on past unrelated statements.
// gone: point.y =
export function f(a, b) {
  const point = { x: a };
  const twice = b * 2;
  console.log("between");
  point.y = twice;
  return point;
}
console.log(JSON.stringify(f(1, 2)));
