// Other files may replace the method.
// with: heap-analysis partial-evaluation let-to-var
export class Disc {
  constructor(r) { this.r = r; }
  area() { return this.r * this.r * 3; }
}
console.log(new Disc(2).area());
