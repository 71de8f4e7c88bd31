export class Point {
  constructor(x) {
    this.x = x;
  }
  get twice() {
    return this.x * 2;
  }
}
export function walk(count, visit) {
  var sum = 0;
  for (var i = 0; i < count; i++) {
    var point = new Point(i);
    visit(point);
    sum += point.twice;
  }
  return sum;
}
console.log(walk(3, (0, eval)(`(point) => Object.defineProperty(Object.getPrototypeOf(point), "twice", { value: 7 })`)));
