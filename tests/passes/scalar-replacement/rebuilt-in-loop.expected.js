export function f(n) {
  var t, t_1, p, p_1, p_2, t_2;
  t = 0, t_1 = 1, p = t_1, p_1 = t;
  while (n--) {
    p_2 = p, t_2 = p_1 + p, p = t_2, p_1 = p_2;
  }
  return p_1;
}
console.log(f(10));
