// A field of `this` is read from a local, and each store still reaches the object.
// with: heap-analysis let-to-var
// gone: while (this.level
class Tank {
  level = 1;
  fill(most) {
    let steps = 0;
    while (this.level < most) {
      this.level += this.level % 3 + 1;
      steps++;
    }
    return steps;
  }
}
const tank = new Tank();
console.log(tank.fill(10), tank.fill(5), tank.level);
