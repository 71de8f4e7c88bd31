class Tank {
  level = 1;
  fill(most) {
    var steps = 0;
    var level = this.level;
    while (level < most) {
      this.level = level += level % 3 + 1;
      steps++;
    }
    return steps;
  }
}
var tank = new Tank();
console.log(tank.fill(10), tank.fill(5), tank.level);
export {};
