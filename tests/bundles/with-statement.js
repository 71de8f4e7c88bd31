// Names under `with` still find the variables and the parameters of their factory.
__d(function (g, require, importDefault, importAll, module, exports, map) {
  log("page", require(map[1]).render({ title: "a" }));
  log("count", require(map[1]).count);
}, 0, [0, 1, 2]);
__d(function (g, require, importDefault, importAll, module, exports, map) {
  function tag(text) { return "<" + text + ">"; }
  exports.render = function (data) { with (data) { exports.count = require(map[2]).one; return tag(title); } };
}, 1, [0, 1, 2]);
__d(function (g, require, importDefault, importAll, module, exports, map) {
  exports.one = 1;
}, 2, [0, 1, 2]);
__r(0);
