// The test looks at the prototype.
// with: heap-analysis let-to-var
class Point {
  constructor(x) {
    this.x = x;
  }
}
const items = [new Point(1), { x: 2 }];
console.log(items.map((item) => item instanceof Point).join());
