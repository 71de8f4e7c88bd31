var table = {};
function __d(factory, id, map) {
  table[id] = table[id] || { factory: factory, map: map };
}
function __r(id) {
  var entry = table[id];
  if (entry.error) throw entry.error;
  if (entry.module) return entry.module.exports;
  entry.module = { exports: {} };
  try {
    entry.factory(globalThis, __r, null, null, entry.module, entry.module.exports, entry.map);
  } catch (error) {
    throw entry.error = error;
  }
  return entry.module.exports;
}
(function () {
  var exports$0;
  var loaded$1 = true;
  var half$1 = half;
  function half(x) {
    return x / 2;
  }
  var global = globalThis;
  var $define = __d;
  var $require = __r;
  var $load = function (factory, id) {
    $define(factory, id);
    return $require(id);
  };
  var $0 = function (global, require, importDefault, importAll, module, exports, map) {
    for (var i = 0; i < 3; i++) {
      console.log((0, loaded$1 || /* @__NOINLINE__ */ $load($1, 1), true, half$1(i)));
    }
    exports$0 = module.exports;
  };
  var $1 = function (global, require, importDefault, importAll, module, exports, map) {};
  $define($0, 0);
})();
__r(0);
