export class Point {
  x;
  constructor(x) {
    this.x = x;
  }
}
export const plugin = {
  extend: (Base) => class extends Base {
    set x(value) {}
  }
};
console.log(new (plugin.extend(Point))(1).x);
