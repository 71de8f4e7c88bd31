export function larger(a, b) {
  var t, t_1;
  return t = +a, t_1 = +b, t > t_1 ? t : t_1 > t ? t_1 : Math.max(t, t_1);
}
console.log(larger(1, 2.5), larger(3, 2), 1 / larger(-0, 0), larger(0 / 0, 1), larger(1, 0 / 0));
