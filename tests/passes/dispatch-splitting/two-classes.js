// One test chooses between the two methods.
// with: heap-analysis let-to-var inlining --tune=quickjs
// gone: shape.area(
class Square {
  area(scale) {
    return scale * 4;
  }
}
class Circle {
  area(scale) {
    return scale * 3;
  }
}
function total(shapes) {
  let sum = 0;
  for (const shape of shapes) sum += shape.area(sum + 1);
  return sum;
}
console.log(total([new Square(), new Circle()]), total([new Circle()]));
