// The definition must not run the setter.
// with: heap-analysis
function Point(x) {
  if ("x" in this) Object.defineProperty(this, "x", { value: undefined, enumerable: true, configurable: true, writable: true });
  else this.x = undefined;
  this.x = x;
}
Object.defineProperty(Point.prototype, "x", { set: function () { console.log("set"); } });
console.log(new Point(3).x);
