var Point = class Self {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  flip() {
    return new Point(this.y, this.x);
  }
};
export function f(x, y) {
  return new Point(x, y).flip().x;
}
console.log(f(1, 2));
