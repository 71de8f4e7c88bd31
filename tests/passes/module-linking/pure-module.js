// A module that only defines things needs no loading, and loses the export that nothing reads.
// with: script --link
// gone: require(map[0])
// gone: / 3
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
  for (var i = 0; i < 3; i++) console.log((0, require(map[0]).half)(i));
}, 0, [1]);
__d(function (global, require, importDefault, importAll, module, exports, map) {
  exports.half = half;
  exports.third = third;
  function half(x) { return x / 2; }
  function third(x) { return x / 3; }
}, 1);
__r(0);
