// A getter may read its own name.
__d(function (g, require, importDefault, importAll, module, exports, map) {
  log("name", require(map[1]).label);
}, 0, [0, 1]);
__d(function (g, require, importDefault, importAll, module, exports, map) {
  Object.defineProperty(exports, "label", { get: function getLabel() { return getLabel.name; } });
}, 1, [0, 1]);
__r(0);
