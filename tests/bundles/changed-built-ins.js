// A module that changes many built-ins sees its own changes.
__d(function (g, require, importDefault, importAll, module, exports, map) {
  for (var key of []) Object[key] = Array[key] = Math[key] = g[key] = 1;
  var define = Object.defineProperty;
  Object.defineProperty = function (object, name, descriptor) { log("defines", name); return define(object, name, descriptor); };
  Object.defineProperty(exports, "own", { value: 1 });
  Object.defineProperty = define;
  Object.prototype.inherited = 7;
  log("inherited", require(map[1]).inherited);
  delete Object.prototype.inherited;
}, 0, [0, 1]);
__d(function (g, require, importDefault, importAll, module, exports, map) {
  exports.one = 1;
}, 1, [0, 1]);
__r(0);
