var t;
function makeSquare(arg) {
  var self = { $class: 1 };
  init_3(self, arg);
  return self;
}
function makeDisc(arg) {
  var self = { $class: 0 };
  init(self, arg);
  return self;
}
function area_1(self) {
  return self.side * self.side;
}
function init_3(self, side = 1) {
  var t;
  t = "square", self.visible = (self, init_1()), init_2(self, t);
  self.side = side;
}
function area(self) {
  return self.r * self.r * 3;
}
function init(self, r) {
  var t;
  t = "disc", self.visible = (self, init_1()), init_2(self, t);
  self.r = r;
}
function label(self) {
  var t;
  return self.name + (t = self, t.$class, t.$class <= 0 ? area(t) : area_1(t));
}
function init_2(self, name) {
  self.name = name;
}
function init_1() {
  return true;
}
class Shape {
  visible = true;
  constructor(name) {
    this.name = name;
  }
  get label() {}
}
class Disc extends Shape {
  constructor(r) {}
  area() {}
}
class Square extends Shape {
  constructor(side = 1) {}
  area() {}
}
var shapes = [(Disc, makeDisc(2)), (Square, makeSquare()), (Disc, makeDisc(1))];
for (var i = 0; i < shapes.length; i++) {
  console.log(label(shapes[i]), (t = shapes[i], Disc, t.$class === 0), shapes[i].visible);
}
export {};
