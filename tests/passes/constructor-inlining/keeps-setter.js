// The constructor's store runs a setter.
// with: heap-analysis let-to-var
function Gauge(level) {
  this.level = level + 1;
}
Object.defineProperty(Gauge.prototype, "level", { set: (value) => console.log(value) });
function read() {
  const gauge = new Gauge(1);
  return gauge.level;
}
console.log(read());
