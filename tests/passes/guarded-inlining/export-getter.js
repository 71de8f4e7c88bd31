// The guard is for the function that the getter gives, and not for the getter.
// with: --tune=quickjs script profile propagation
// new: i * factor
(function () {
  "use strict";
  var factor = 3, exports = {};
  function scale(x) { return x * factor; }
  Object.defineProperty(exports, "scale", { get: function () { return scale; } });
  globalThis.total = function (module) {
    var sum = 0;
    for (var i = 0; i < 500; i++) sum += (0, module.scale)(i) + module.scale(1) + factor++;
    return sum;
  };
  console.log(globalThis.total(exports));
})();
