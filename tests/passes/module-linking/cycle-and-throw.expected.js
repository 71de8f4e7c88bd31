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
  var loaded$1, exports$0, loaded$2, late$1;
  var early$1 = "early";
  var global = globalThis;
  var $define = __d;
  var $require = __r;
  var $load = function (factory, id) {
    $define(factory, id);
    return $require(id);
  };
  var $0 = function (global, require, importDefault, importAll, module, exports, map) {
    for (var i = 0; i < 2; i++) {
      try {
        console.log((loaded$1 || /* @__NOINLINE__ */ $load($1, 1), true, early$1));
      } catch (error) {
        console.log(error.message);
      }
    }
    exports$0 = module.exports;
  };
  var $1 = function (global, require, importDefault, importAll, module, exports, map) {
    loaded$2 || /* @__NOINLINE__ */ $load($2, 2);
    late$1 = "late";
    throw new Error("failed");
    loaded$1 = true;
  };
  var $2 = function (global, require, importDefault, importAll, module, exports, map) {
    console.log((loaded$1 || /* @__NOINLINE__ */ $load($1, 1), true, early$1), (true, late$1));
    loaded$2 = true;
  };
  $define($0, 0);
})();
__r(0);
