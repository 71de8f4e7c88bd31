// A module cannot be loaded before it is defined.
__d(function (g, require, importDefault, importAll, module, exports, map) {
  attempt("early", function () { try { return require(map[1]).one; } catch { return "unknown"; } });
}, 0, [0, 1]);
__r(0);
__d(function (g, require, importDefault, importAll, module, exports, map) {
  exports.one = 1;
}, 1, [0, 1]);
__r(0);
