const loaded = {};
const define = (factory) => factory(loaded);
function start() {
  define((function (exports) {
    exports.name = "a factory that runs once, inside the function that starts the file";
    exports.size = exports.name.length;
  }));
}
start();
console.log(loaded.size);
export {};
