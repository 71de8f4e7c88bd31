export class Point {
  constructor(x) {
    this.x = x;
  }
  #twice() {
    return this.x * 2;
  }
  doubled() {
    return new Point(this.#twice());
  }
}
console.log(new Point(1).doubled().doubled().x);
