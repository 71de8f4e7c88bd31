function Point(x) {
  this.x = x;
}
console.log(new Point(3).x);
export {};
