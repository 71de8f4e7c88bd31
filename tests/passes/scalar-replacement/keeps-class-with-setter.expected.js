class Point {
  constructor(x) {
    this.x = x;
  }
  set x(value) {
    console.log("set", value);
  }
}
export function f(a) {
  var p = new Point(a);
  return p.x;
}
console.log(f(2));
