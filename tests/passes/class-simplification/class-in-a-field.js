// A class that goes straight into a field gets a variable, by which its methods then name it.
// with: heap-analysis
// gone: new Point(this.y
const shapes = {};
shapes.Point = class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  flip() {
    return new Point(this.y, this.x);
  }
};
console.log(new shapes.Point(1, 2).flip().x);
