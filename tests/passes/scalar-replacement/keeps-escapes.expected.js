export function f(change) {
  var p = { x: 1 };
  change(p);
  return p.x;
}
console.log(f((p) => p.x++));
