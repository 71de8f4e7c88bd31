// The method exists only once its receiver has been evaluated.
(function () {
  function make() {
    return { init(k) { this[k] = function () { return k; }; return this; } };
  }
  console.log(make().init("a").a(), make().init("b").b());
})();
