// A registry of another form is not linked.
// with: script --link
var factories = [function (exports) { exports.answer = 42; }];
function load(id) {
  var exports = {};
  factories[id](exports);
  return exports;
}
console.log(load(0).answer);
