const modules = [function (exports) {
  exports.name = "a module that runs once, as the file starts";
  exports.size = exports.name.length;
}];
const loaded = {};
console.log(loaded.size);
export {};
