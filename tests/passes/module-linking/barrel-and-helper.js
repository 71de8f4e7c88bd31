// An interop helper, a getter and a loop over keys lead to one variable. An object that is listed stays.
// with: script --link tree-shaking
// gone: __esModule", {
// gone: forEach
var table = {};
function __d(factory, id, map) { table[id] = table[id] || { factory: factory, map: map }; }
function __r(id) {
  var entry = table[id];
  if (entry.error) throw entry.error;
  if (entry.module) return entry.module.exports;
  entry.module = { exports: {} };
  try { entry.factory(globalThis, __r, null, null, entry.module, entry.module.exports, entry.map); } catch (error) { throw entry.error = error; }
  return entry.module.exports;
}
__d(function (global, require, importDefault, importAll, module, exports, map) {
  var shapes = require(map[0]).default(require(map[1]));
  console.log(shapes.default, shapes.sides, Object.keys(require(map[2])).join());
}, 0, [1, 2, 4]);
__d(function (global, require, importDefault, importAll, module, exports, map) {
  function interop(e) { return e && e.__esModule ? e : { default: e }; }
  module.exports = interop, module.exports.__esModule = true, module.exports.default = module.exports;
}, 1);
__d(function (global, require, importDefault, importAll, module, exports, map) {
  Object.defineProperty(exports, "__esModule", { value: true });
  Object.defineProperty(exports, "default", { enumerable: true, get: function () { return require(map[0]).title; } });
  var square = require(map[0]);
  Object.keys(square).forEach(function (key) {
    if (key in exports) return;
    Object.defineProperty(exports, key, { enumerable: true, get: function () { return square[key]; } });
  });
}, 2, [3]);
__d(function (global, require, importDefault, importAll, module, exports, map) {
  exports.title = "square";
  exports.sides = 4;
  console.log("loaded");
}, 3);
__d(function (global, require, importDefault, importAll, module, exports, map) {
  exports.listed = true;
}, 4);
__r(0);
