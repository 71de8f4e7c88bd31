// An instance's own property hides the method.
// with: heap-analysis
class Shape {
  sides() {
    return 0;
  }
}
const shape = new Shape();
export function f() {
  return shape.sides();
}
console.log(f.call(null));
shape.sides = () => 4;
console.log(f.call(null));
