// A declared field hides an inherited setter from the constructor's store.
// with: heap-analysis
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
