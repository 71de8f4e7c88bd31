export function f(a, b) {
  const twice = b * 2;
  console.log("between");
  const point = { x: a, y: twice };
  return point;
}
console.log(JSON.stringify(f(1, 2)));
