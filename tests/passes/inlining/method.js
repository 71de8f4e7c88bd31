// A method of a class that stays in the file is the only one that the call can reach.
// with: heap-analysis
// gone: box.area()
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
  const box = new Box(w, h);
  return box.area();
}
console.log(f(2, 3));
