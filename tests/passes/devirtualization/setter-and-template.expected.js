var gauge_1, t;
class Gauge {
  constructor(level) {
    this.raw = level;
  }
  get level() {
    return this.raw;
  }
  set level(level) {
    this.raw = Math.min(level, 3);
  }
  toString() {
    return `level ${this.raw}`;
  }
}
const gauge = new Gauge(0);
for (let i = 0; i < 3; i++) {
  gauge_1 = gauge, t = gauge_1.level + 2, gauge_1.level = t;
  console.log(`${gauge.toString()}`);
}
export {};
