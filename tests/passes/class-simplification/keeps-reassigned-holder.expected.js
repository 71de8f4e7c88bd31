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
export {};
