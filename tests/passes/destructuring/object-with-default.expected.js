export function f(n) {
  var t, t_1, x, t_2, y;
  t = { x: n }, t_1 = t.x, x = t_1, t_2 = t.y, y = t_2 === void 0 ? 1 : t_2;
  return x + y;
}
console.log(f(2));
