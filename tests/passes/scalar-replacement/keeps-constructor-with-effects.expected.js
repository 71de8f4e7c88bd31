let made = 0;
class Point {
  constructor(x) {
    this.x = x;
    made++;
  }
}
export function f(a) {
  var p = new Point(a);
  return p.x;
}
console.log(f(2), made);
