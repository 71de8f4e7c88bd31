// The declarations, and not the stores, give the order of the keys.
// with: heap-analysis --tune=quickjs
class Point {
  x;
  y;
  constructor(x, y) {
    this.y = y;
    this.x = x;
  }
}
for (let i = 0; i < 2; i++) console.log(Object.keys(new Point(i, 2)).join(), Object.keys({ ...new Point(i, 3) }).join());
