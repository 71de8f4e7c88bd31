class Shape {
  sides() {
    return 0;
  }
}
class Square extends Shape {
  sides() {
    return 4;
  }
}
const shapes = [new Shape(), new Square()];
export function f(i) {
  return shapes[i & 1].sides();
}
console.log(f.call(null, 0), f.call(null, 1));
