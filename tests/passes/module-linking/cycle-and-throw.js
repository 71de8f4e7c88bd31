// In a cycle an export is undefined until it is stored, and a module that threw throws again.
// with: script --link
// gone: exports.early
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
  for (var i = 0; i < 2; i++) {
    try { console.log(require(map[0]).early); } catch (error) { console.log(error.message); }
  }
}, 0, [1]);
__d(function (global, require, importDefault, importAll, module, exports, map) {
  exports.early = "early";
  require(map[0]);
  exports.late = "late";
  throw new Error("failed");
}, 1, [2]);
__d(function (global, require, importDefault, importAll, module, exports, map) {
  console.log(require(map[0]).early, require(map[0]).late);
}, 2, [1]);
__r(0);
