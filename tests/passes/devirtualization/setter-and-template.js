// Neither call is written out.
// with: heap-analysis
// new: .toString()
// gone: +=
class Gauge {
  constructor(level) { this.raw = level; }
  get level() { return this.raw; }
  set level(level) { this.raw = Math.min(level, 3); }
  toString() { return `level ${this.raw}`; }
}
const gauge = new Gauge(0);
for (let i = 0; i < 3; i++) {
  gauge.level += 2;
  console.log(`${gauge}`);
}
