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
  var loaded$3, loaded$2, star$2, exports$4, exports$0;
  var loaded$1 = true;
  function interop(e) {
    return e && e.__esModule ? e : { default: e };
  }
  var function$1 = interop;
  var default$1 = function$1;
  var title$3 = "square";
  var sides$3 = 4;
  var default$2 = function () {
    return loaded$3 || /* @__NOINLINE__ */ $need($3, 3), true, title$3;
  };
  var global = globalThis;
  var $define = __d;
  var $require = __r;
  var $load = function (factory, id) {
    $define(factory, id);
    return $require(id);
  };
  var $need = function (factory, id) {
    $define(factory, id);
    return $require(id).exports;
  };
  var $0 = function (global, require, importDefault, importAll, module, exports, map) {
    loaded$1 || /* @__NOINLINE__ */ $load($1, 1);
    function$1;
    default$1;
    loaded$2 || /* @__NOINLINE__ */ $load($2, 2);
    var shapes = true;
    console.log((shapes, default$2()), (shapes, star$2 ? (true, sides$3) : void 0), Object.keys(exports$4 || /* @__NOINLINE__ */ $load($4, 4)).join());
    exports$0 = module.exports;
  };
  var $1 = function (global, require, importDefault, importAll, module, exports, map) {};
  var $2 = function (global, require, importDefault, importAll, module, exports, map) {
    loaded$3 || /* @__NOINLINE__ */ $load($3, 3);
    var square = true;
    square;
    star$2 = true;
    loaded$2 = true;
  };
  var $3 = function (global, require, importDefault, importAll, module, exports, map) {
    console.log("loaded");
    loaded$3 = true;
  };
  var $4 = function (global, require, importDefault, importAll, module, exports, map) {
    (exports.listed) = true;
    exports$4 = module.exports;
  };
  $define($0, 0);
})();
__r(0);
