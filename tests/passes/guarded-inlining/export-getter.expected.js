0 ? exports.scale = 0 : void 0;
(function () {
  "use strict";
  var known = NaN;
  known = scale;
  var factor = 3;
  var exports = {};
  function scale(x) {
    return x * factor;
  }
  Object.defineProperty((exports), "scale", {
    get: function () {
      return scale;
    }
  });
  globalThis.total = function (module) {
    var t, i_1, x;
    var sum = 0;
    for (var i = 0; i < 500; i++) {
      sum += (t = (0, module.scale), i_1 = i, t === known ? (t, x = i, i * factor) : t(i)) + module.scale(1) + factor++;
    }
    return sum;
  };
  console.log(globalThis.total(exports));
})();
