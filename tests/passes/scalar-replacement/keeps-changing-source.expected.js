const shared = { x: 1 };
export function f(a) {
  var p = a ? { x: a } : shared;
  shared.x++;
  return p.x;
}
console.log(f(0));
