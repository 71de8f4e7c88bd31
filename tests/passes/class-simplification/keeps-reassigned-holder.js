// The own name still means the class when the variable no longer does.
// with: heap-analysis
var Shape = class Self {
  copy() {
    return new Self();
  }
  sides() {
    return 3;
  }
};
const shape = new Shape();
Shape = null;
console.log(shape.copy().sides());
