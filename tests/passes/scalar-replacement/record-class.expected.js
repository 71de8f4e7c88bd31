class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
    this.z = 0;
  }
}
export function f(a, b) {
  var Point_1, a_1, b_1, p, p_1, p_2;
  Point_1 = Point, a_1 = a, b_1 = b, p = a_1, p_1 = b_1, p_2 = 0;
  return p * p_1 + p_2;
}
console.log(f(2, 3));
