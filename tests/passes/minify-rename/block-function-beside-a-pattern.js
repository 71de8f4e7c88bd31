// QuickJS would store a block's function in a destructured parameter of the same name.
// with: script
// gone: return size
(function () {
  globalThis.f = function ({ size: size, other }) {
    try {
      function probe() {
        return "a" in other;
      }
      probe();
      probe();
    } catch {}
    return size;
  };
})();
console.log(typeof f({}));
