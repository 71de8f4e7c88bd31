// What `new` gives, or what `this` is, belongs to an unrelated class.
// with: --assume=whole-program
class Engine { runEngine() { return 1; } startValue() { return 2; } sideLength() { return 3; } }
class Facade { constructor() { return new Engine(); } }
class Stamp extends Facade { value = this.startValue(); }
class Square { get area() { return this.sideLength() ** 2; } }
class Starter { constructor() { this.finishStart(); } }
class Target {
  finishStart() { console.log(5); }
  static makeTarget() { return Reflect.construct(Starter, [], this); }
}
class Titled { get heading() { return this.titleText(); } }
class View {}
class Page extends View { titleText() { return 6; } }
Object.defineProperty(View.prototype, "heading", Object.getOwnPropertyDescriptor(Titled.prototype, "heading"));
Target.makeTarget();
console.log(new Facade().runEngine(), new Stamp().value, Reflect.get(Square.prototype, "area", new Engine()), new Page().heading);
