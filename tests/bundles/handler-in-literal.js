// Once a module has installed the error handler, a `require` of one that throws gives `undefined`.
__d(function (g, require, importDefault, importAll, module, exports, map) {
  Object.assign(g, { ErrorUtils: { reportFatalError() { log("fatal", 1); } } });
  var failed = require(map[1]);
  attempt("export", function () { return failed.ready; });
}, 0, [0, 1]);
__d(function (g, require, importDefault, importAll, module, exports, map) {
  exports.ready = true;
  throw new RangeError("no");
}, 1, [0, 1]);
__r(0);
