// A store after `super()` goes, and the effects of its value stay.
// with: heap-analysis
// gone: this.serial
let made = 0;
class Shape {
  constructor(sides) { this.sides = sides; }
}
class Square extends Shape {
  constructor() { super(4); this.serial = ++made; }
}
console.log(new Square().sides, new Square().sides, made);
