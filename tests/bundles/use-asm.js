// A function that is kept as it is may load a module.
__d(function (g, require, importDefault, importAll, module, exports, map) {
  log("sum", require(map[1]).sum());
}, 0, [0, 1, 2]);
__d(function (g, require, importDefault, importAll, module, exports, map) {
  var five = 5;
  exports.sum = function () { "use asm"; return five + require(map[2]).one; };
}, 1, [0, 1, 2]);
__d(function (g, require, importDefault, importAll, module, exports, map) {
  exports.one = 1;
}, 2, [0, 1, 2]);
__r(0);
