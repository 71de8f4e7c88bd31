export function f(a, b, flip) {
  var p_3, p_4, p_1, p_2;
  p_3 = a, p_4 = b, p = p_3, p_1 = p_4, p_2 = void 0;
  if (flip) {
    var p = -p;
  }
  console.log(p * p_1, p_2);
}
f(2, 3, true);
