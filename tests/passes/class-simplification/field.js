// Nothing is in the way of a store, and the first value is never seen.
// with: heap-analysis
// gone: defineProperty
// gone: this.x = void 0
function Point(x) {
  if ("x" in this) Object.defineProperty(this, "x", { value: undefined, enumerable: true, configurable: true, writable: true });
  else this.x = undefined;
  this.x = x;
}
console.log(new Point(3).x);
