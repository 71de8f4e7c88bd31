let made = 0;
class Shape {
  constructor(sides) {
    this.sides = sides;
  }
}
class Square extends Shape {
  constructor() {
    super(4);
    ++made;
  }
}
console.log(new Square().sides, new Square().sides, made);
export {};
