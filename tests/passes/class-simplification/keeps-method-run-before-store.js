// A static initializer runs a method before the variable holds the class.
// with: heap-analysis
var Shape = class Self {
  static make() {
    return new Self();
  }
  static first = Self.make();
};
console.log(Shape.first instanceof Shape);
