var returned, returned_1, t;
function euclid(a, b) {
  var a_1, t, t_1, t_3, divisor_1, y_1, t_2;
  if (b === 0) return a_1 = a, t = 1, t_1 = 0, returned = t, returned_1 = t_1, a_1;
  var [divisor, x, y] = (t_3 = euclid(b, a % b), [t_3, returned, returned_1]);
  return divisor_1 = divisor, y_1 = y, t_2 = x - Math.floor(a / b) * y, returned = y_1, returned_1 = t_2, divisor_1;
}
var [divisor, x, y] = (t = euclid(240, 46), [t, returned, returned_1]);
console.log(divisor, x, y);
export {};
