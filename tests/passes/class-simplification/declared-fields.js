// Fields that the constructor starts by storing to need no declaration.
// with: heap-analysis
// gone: x; y; constructor
class Point {
  x;
  y;
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
}
export function f(x, y) {
  return JSON.stringify(new Point(x | 0, y | 0));
}
console.log(f(1, 2));
