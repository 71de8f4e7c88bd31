export class Disc {
  constructor(r) {
    this.r = r;
  }
  area() {
    return this.r * this.r * 3;
  }
}
console.log(new Disc(2).area());
