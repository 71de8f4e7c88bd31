let made = 0;
class Point {
  id = ++made;
  constructor(x) {
    this.x = x;
  }
}
export function f(a) {
  var p = new Point(a);
  return p.x;
}
console.log(f(2), made);
