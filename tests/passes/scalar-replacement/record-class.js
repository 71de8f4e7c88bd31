// An instance of a class that only stores its arguments is as good as a literal.
// with: heap-analysis
// gone: new Point
class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
    this.z = 0;
  }
}
export function f(a, b) {
  var p = new Point(a, b);
  return p.x * p.y + p.z;
}
console.log(f(2, 3));
