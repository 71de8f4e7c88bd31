var Point_1, t, t_1, Point_2, t_2, t_3;
class Point {
  constructor(x, y) {
    this.y = y;
    this.x = x;
  }
}
const points = [(Point_1 = Point, t = console.log("x"), t_1 = console.log("y"), { y: t_1, x: t }), (Point_2 = Point, t_2 = 1, t_3 = 2, { y: t_3, x: t_2 })];
console.log(points[1].x, points[1].y);
export {};
