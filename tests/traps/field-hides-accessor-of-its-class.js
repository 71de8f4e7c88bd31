// The declaration of `x` keeps the store from the setter, also once the initializer no longer uses `this`.
function opaque(x) { return x; }
(function () {
  const DEBUG = false;
  class A { y = DEBUG && this.z; x; set x(v) { console.log("setter"); } constructor(v) { this.x = v; } }
  console.log(opaque(() => JSON.stringify(new A(1)))());
})();
