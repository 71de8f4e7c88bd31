// A function of the top level installs the error handler while a factory runs.
__d(function (g, require, importDefault, importAll, module, exports, map) {
  install();
  var failed = require(map[1]);
  attempt("export", function () { return failed.ready; });
}, 0, [0, 1]);
__d(function (g, require, importDefault, importAll, module, exports, map) {
  exports.ready = true;
  throw new RangeError("no");
}, 1, [0, 1]);
function install() { globalThis.ErrorUtils = { reportFatalError() { log("fatal", 1); } }; }
__r(0);
