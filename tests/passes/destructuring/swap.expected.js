export function f(a, b) {
  var b_1, t_4, t_2, t_3, t, t_1;
  b_1 = b, t_4 = a + b, t_2 = b_1, t_3 = t_4, t = t_2, a = t, t_1 = t_3, b = t_1;
  console.log(a, b);
}
f(1, 2);
