// A function that is read as text keeps its name for the global object.
__d(function (g, require, importDefault, importAll, module, exports, map) {
  function kind() { return typeof g; }
  log("kind", Function("g", "return (" + kind.toString() + ")()")(5));
}, 0, [0]);
__r(0);
