class Base {
  set x(value) {
    console.log("setter", value);
  }
}
class Point extends Base {
  x;
  constructor(x) {
    super();
    this.x = x;
  }
}
console.log(new Point(1).x);
export {};
