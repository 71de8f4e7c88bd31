(function () {
  "use strict";
  function invoke() {}
  var known = NaN;
  known = scale;
  var factor = 3;
  var exports = {};
  function scale(x) {
    return x * factor;
  }
  Object.defineProperty(exports, "scale", {
    get: function () {
      return scale;
    }
  });
  globalThis.total = function (module) {
    var t, i_1, x, module_1, t_1, t_2, self, x_1;
    var sum = 0;
    for (var i = 0; i < 500; i++) {
      sum += (t = (0, module.scale), i_1 = i, t === known ? (t, x = i, i * factor) : t(i)) + (module_1 = module, t_1 = module.scale, t_2 = 1, t_1 === known ? (self = module, x_1 = 1, 1 * factor) : invoke.call.call(t_1, module, 1)) + factor++;
    }
    return sum;
  };
  console.log(globalThis.total(exports));
})();
