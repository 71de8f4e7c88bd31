export function f(a, b, run) {
  var t, t_1, t_2;
  t = [run(), 2], t_1 = t[1], a = t_1, t_2 = void 0, b = t_2;
  console.log(a, b);
}
f(0, 0, () => console.log("ran"));
