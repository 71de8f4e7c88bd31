function Point(x) {
  if ("x" in this) {
    Object.defineProperty(this, "x", {
      value: void 0,
      enumerable: true,
      configurable: true,
      writable: true
    });
  } else {
    this.x = void 0;
  }
  this.x = x;
}
Object.defineProperty(Point.prototype, "x", {
  set: function () {
    console.log("set");
  }
});
console.log(new Point(3).x);
export {};
