// A store through another name must show in the variable's object.
// with: heap-analysis
const shared = { x: 1 };
export function f(a) {
  var p = a ? { x: a } : shared;
  shared.x++;
  return p.x;
}
console.log(f(0));
