// The size that a subclass of Set inherits has no setter.
(function () {
  class A extends Set {}
  const a = new A();
  a.size = 3;
  console.log(a.size);
})();
