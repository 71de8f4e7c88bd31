class Shape {
  describeSelf() {
    return this.kindName();
  }
}
class Disc extends Shape {
  kindName() {
    return "disc";
  }
}
class Sheet {}
console.log(new Disc().describeSelf(), new Sheet() instanceof Sheet);
export {};
