export function f(a, b) {
  var t_4, t_5, t_2, t_3, t, t_1;
  t_4 = b, t_5 = a + b, t_2 = t_4, t_3 = t_5, t = t_2, a = t, t_1 = t_3, b = t_1;
  console.log(a, b);
}
f(1, 2);
