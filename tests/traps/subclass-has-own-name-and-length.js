// Every class has a `name` and a `length` of its own, which hide those of its parent.
(function () {
  class A { static name = 1; static get length() { return "s"; } }
  class B extends A {}
  console.log(typeof B.name, B.length);
})();
