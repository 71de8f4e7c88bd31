// No code looks at the prototype of a point.
// with: heap-analysis
// gone: new Point
class Point {
  constructor(x, y) {
    this.y = y;
    this.x = x;
  }
}
const points = [new Point(console.log("x"), console.log("y")), new Point(1, 2)];
console.log(points[1].x, points[1].y);
