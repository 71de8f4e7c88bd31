class Shape {}
class Square extends Shape {
  sides() {
    return super.sides ?? 4;
  }
}
const square = new Square();
export function f() {
  return square.sides();
}
console.log(f.call(null));
