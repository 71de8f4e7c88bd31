// The declarations fix the order of the keys, so the first stays when the constructor stores in another order.
// with: heap-analysis
// gone: x; y; z;
// new: x; constructor
class Point {
  x;
  y;
  z;
  constructor(x, y, z) {
    this.y = y;
    this.x = x;
    this.z = z;
  }
}
console.log(Object.keys(new Point(1, 2, 3)).join());
