class Square {
  area(scale) {
    return scale * 4;
  }
}
var area = Square.prototype.area;
class Circle {
  area(scale) {
    return scale * 3;
  }
}
function total(shapes) {
  var shape_1, t, self, self_1;
  var sum = 0;
  for (var shape of shapes) {
    sum += (shape_1 = shape, t = sum + 1, shape_1.area === area ? (self = shape_1, t * 4) : (self_1 = shape_1, t * 3));
  }
  return sum;
}
console.log(total([new Square(), new Circle()]), total([new Circle()]));
export {};
