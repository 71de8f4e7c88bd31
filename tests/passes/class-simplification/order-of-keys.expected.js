class Point {
  x;
  constructor(x, y, z) {
    this.y = y;
    this.x = x;
    this.z = z;
  }
}
console.log(Object.keys(new Point(1, 2, 3)).join());
export {};
