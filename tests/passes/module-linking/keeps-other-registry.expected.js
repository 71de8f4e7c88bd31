var factories = [function (exports) {
  (exports.answer) = 42;
}];
function load(id) {
  var exports = {};
  factories[id](exports);
  return exports;
}
console.log(load(0).answer);
