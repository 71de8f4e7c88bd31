// The call looks at the variable through a closure.
export function f(run) {
  var point;
  const peek = () => typeof point;
  point = {};
  point.x = run(peek);
  return point.x;
}
console.log(f((peek) => peek()));
