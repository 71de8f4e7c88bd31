var Shape = class Self {
  static make() {
    return new Self();
  }
  static first = Self.make();
};
console.log(Shape.first instanceof Shape);
export {};
