// An id that is written in the code may be a string.
__d(function (g, require, importDefault, importAll, module, exports, map) {
  log("default", importDefault("b"));
  log("all", importAll("b").one);
}, 0, [0, "b"]);
__d(function (g, require, importDefault, importAll, module, exports, map) {
  exports.one = 1;
}, "b", [0, "b"]);
__r(0);
