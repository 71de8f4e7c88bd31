// An object whose fields never change is as good as a copy of them.
// with: heap-analysis
// gone: p.x * p.y
const unit = { x: 1, y: 1 };
export function f(a, b) {
  var p = a ? { x: a, y: b } : unit;
  return p.x * p.y;
}
console.log(f(2, 3), f(0, 3));
