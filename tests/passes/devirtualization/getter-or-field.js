// A property is a getter in one class and a field in the others.
// with: heap-analysis partial-evaluation let-to-var
// gone: new Disc
class Disc {
  constructor(radius) { this.radius = radius; }
  get area() { return this.radius * this.radius * 3; }
}
const shapes = [new Disc(2), { area: 5 }, {}];
for (const shape of shapes) console.log(shape.area);
