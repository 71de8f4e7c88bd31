export function f(a, b, flip) {
  var a_1, b_1, p_1, p_2;
  a_1 = a, b_1 = b, p = a_1, p_1 = b_1, p_2 = void 0;
  if (flip) {
    var p = -p;
  }
  console.log(p * p_1, p_2);
}
f(2, 3, true);
