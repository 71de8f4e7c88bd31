class Point {
  constructor(x) {
    this.x = x;
  }
}
var items = [new Point(1), { x: 2 }];
console.log(items.map((item) => item instanceof Point).join());
export {};
