(function () {
  "use strict";
  function Point(given, given_1) {
    this.init.call(this, given, given_1);
  }
  Point.prototype.init = function (x, y) {
    this.sum = x + y;
  };
  for (var i = 0; i < 3; i++) {
    console.log(new Point(i, 2).sum);
  }
})();
