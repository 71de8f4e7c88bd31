class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
}
export function f(x, y) {
  return JSON.stringify(new Point(x | 0, y | 0));
}
console.log(f(1, 2));
