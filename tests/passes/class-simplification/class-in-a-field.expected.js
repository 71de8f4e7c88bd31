var t;
const shapes = {};
shapes.Point = t = class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  flip() {
    return new t(this.y, this.x);
  }
};
console.log(new shapes.Point(1, 2).flip().x);
export {};
