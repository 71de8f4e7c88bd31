(function () {
  globalThis.f = function ({ size: e, other: t }) {
    try {
      function probe() {
        return "a" in t;
      }
      probe();
      probe();
    } catch {}
    return e;
  };
})();
console.log(typeof f({}));
