export function f(a, b) {
  var t, t_1, t_2, t_3;
  return [(t = a | 0, t_1 = b | 0, t < t_1 ? t : t_1), (t_2 = a | 0, t_3 = 3, t_2 > t_3 ? t_2 : t_3)];
}
console.log(f(1, 2), f(5, -4));
