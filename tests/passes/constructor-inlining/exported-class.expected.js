export class Point {
  x;
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  doubled() {
    var t = this.x * 2;
    var t_1 = this.y * 2;
    var self = { __proto__: Point.prototype, x: void 0 };
    var x = t;
    var y = t_1;
    label1: {
      self.x = x;
      self.y = y;
      void 0;
      break label1;
    }
    return self;
  }
}
console.log(JSON.stringify(new Point(1, 2).doubled()));
Object.defineProperty(Point.prototype, "y", {
  set(value) {
    console.log("setter", value);
  }
});
console.log(JSON.stringify(new Point(1, 2).doubled()));
