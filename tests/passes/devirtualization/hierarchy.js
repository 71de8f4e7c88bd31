// Two classes and their parent become functions, and literals with a tag.
// with: heap-analysis partial-evaluation let-to-var class-simplification
// gone: new Disc
class Shape {
  visible = true;
  constructor(name) { this.name = name; }
  get label() { return this.name + this.area(); }
}
class Disc extends Shape {
  constructor(r) { super("disc"); this.r = r; }
  area() { return this.r * this.r * 3; }
}
class Square extends Shape {
  constructor(side = 1) { super("square"); this.side = side; }
  area() { return this.side * this.side; }
}
const shapes = [new Disc(2), new Square(), new Disc(1)];
for (let i = 0; i < shapes.length; i++) console.log(shapes[i].label, shapes[i] instanceof Disc, shapes[i].visible);
