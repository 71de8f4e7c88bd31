export function f(key) {
  var p = { x: 1, y: 2 };
  p[key] = 5;
  return p.x;
}
console.log(f("x"));
