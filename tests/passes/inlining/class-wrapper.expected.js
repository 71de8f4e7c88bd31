(function () {
  label1: {
    var Point = function (x) {
      "use strict";
      this.x = x;
    };
    Point.prototype.flip = function () {
      "use strict";
      return new Point(-this.x);
    };
    var Point_1 = Point;
    break label1;
  }
  console.log(new Point(-new Point_1(2).x).x, (0, Point_1.prototype.flip).call({ x: 1 }).x);
})();
