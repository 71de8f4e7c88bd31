// Outside code sees each instance, and could change the prototype between two trips.
// with: --tune=quickjs heap-analysis let-to-var propagation
export class Point {
  constructor(x) { this.x = x; }
  get twice() { return this.x * 2; }
}
export function walk(count, visit) {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const point = new Point(i);
    visit(point);
    sum += point.twice;
  }
  return sum;
}
console.log(walk(3, (0, eval)(`(point) => Object.defineProperty(Object.getPrototypeOf(point), "twice", { value: 7 })`)));
