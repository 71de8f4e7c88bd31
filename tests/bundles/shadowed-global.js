// A module that is not optimized keeps its own name for the global object.
__d(function (g, require, importDefault, importAll, module, exports, map) {
  for (var key of []) Object[key] = Array[key] = Math[key] = g[key] = 1;
  (function (global) { log("outer", typeof g); log("inner", global); })(3);
}, 0, [0]);
__r(0);
