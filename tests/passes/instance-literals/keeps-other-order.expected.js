export class Point {
  y;
  x;
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
}
Object.defineProperty(Point.prototype, "y", {
  set(value) {
    console.log("set", value);
  }
});
for (let i = 0; i < 2; i++) {
  const point = new Point(i, 5);
  console.log(point instanceof Point, Object.entries(point));
}
