// Every call gives two arguments.
// with: heap-analysis script
// gone: arguments
(function () {
  "use strict";
  function Point() { this.init.apply(this, arguments); }
  Point.prototype.init = function (x, y) { this.sum = x + y; };
  for (var i = 0; i < 3; i++) console.log(new Point(i, 2).sum);
})();
