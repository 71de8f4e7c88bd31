export function f(n) {
  var p_2, p_3, p, p_1, p_4, p_5;
  p_2 = 0, p_3 = 1, p = p_3, p_1 = p_2;
  while (n--) {
    p_4 = p, p_5 = p_1 + p, p = p_5, p_1 = p_4;
  }
  return p_1;
}
console.log(f(10));
