// A wrapper that runs once is compiled at once.
// with: profile --tune=v8
// new: [(function
const modules = [function (exports) {
  exports.name = "a module that runs once, as the file starts";
  exports.size = exports.name.length;
}];
const loaded = {};
modules[0](loaded);
console.log(loaded.size);
