// The store to `y` still meets a setter that other code puts on the prototype.
// with: --tune=quickjs let-to-var
// new: __proto__: Point.prototype
export class Point {
  x;
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  doubled() { return new Point(this.x * 2, this.y * 2); }
}
console.log(JSON.stringify(new Point(1, 2).doubled()));
Object.defineProperty(Point.prototype, "y", { set(value) { console.log("setter", value); } });
console.log(JSON.stringify(new Point(1, 2).doubled()));
