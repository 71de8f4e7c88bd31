// A parent's static member hides the name that super finds.
(function () {
  class A { static name() { return 1; } }
  class B extends A { static f() { return super.name; } }
  console.log(typeof B.f());
})();
