class Box {
  constructor(w, h) {
    this.w = w;
    this.h = h;
  }
  area() {
    return this.w * this.h;
  }
}
export function f(w, h) {
  var self;
  return self = new Box(w, h), self.w * self.h;
}
console.log(f(2, 3));
