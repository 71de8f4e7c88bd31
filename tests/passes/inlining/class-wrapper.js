// A strict wrapper gives its class to sloppy code, where the methods can then be inlined.
// with: script heap-analysis
// gone: return Point;
(function () {
  var Point = function () {
    "use strict";
    function Point(x) { this.x = x; }
    Point.prototype.flip = function () { return new Point(-this.x); };
    return Point;
  }();
  console.log(new Point(2).flip().x, (0, Point.prototype.flip).call({ x: 1 }).x);
})();
