// A read on `this` keeps the name only in related classes.
// with: --assume=whole-program
// gone: "paper"
class Shape {
  describeSelf() { return this.kindName(); }
}
class Disc extends Shape {
  kindName() { return "disc"; }
}
class Sheet {
  kindName() { return "paper"; }
}
console.log(new Disc().describeSelf(), new Sheet() instanceof Sheet);
