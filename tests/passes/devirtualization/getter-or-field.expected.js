var shape_1;
function makeDisc(arg) {
  var self = { $class: 0 };
  init(self, arg);
  return self;
}
function area(self) {
  return self.radius * self.radius * 3;
}
function init(self, radius) {
  self.radius = radius;
}
class Disc {
  constructor(radius) {}
  get area() {}
}
var shapes = [(Disc, makeDisc(2)), { area: 5 }, {}];
for (var shape of shapes) {
  console.log((shape_1 = shape, shape_1.$class === 0 ? area(shape_1) : shape_1.area));
}
export {};
