class Point {
  x;
  keys = Object.keys(this).join();
  constructor(x) {
    this.x = x;
  }
}
console.log(new Point(1).keys);
export {};
