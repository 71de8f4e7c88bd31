function Gauge(level) {
  this.level = level + 1;
}
Object.defineProperty(Gauge.prototype, "level", {
  set: (value) => console.log(value)
});
function read() {
  var gauge = new Gauge(1);
  return gauge.level;
}
console.log(read());
export {};
