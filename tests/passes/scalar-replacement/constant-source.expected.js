const unit = { x: 1, y: 1 };
export function f(a, b) {
  var a_1, b_1, p, p_1, unit_1;
  a ? (a_1 = a, b_1 = b, p = a_1, p_1 = b_1) : (unit_1 = unit, p = unit_1.x, p_1 = unit_1.y);
  return p * p_1;
}
console.log(f(2, 3), f(0, 3));
