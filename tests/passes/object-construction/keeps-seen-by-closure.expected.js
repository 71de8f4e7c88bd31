export function f(run) {
  const peek = () => typeof point;
  var point = {};
  point.x = run(peek);
  return point.x;
}
console.log(f((peek) => peek()));
