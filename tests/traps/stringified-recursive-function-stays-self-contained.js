// The text of a declaration binds its own name, so it has no free variable and must gain none.
function opaque(x) { return x; }
(function () {
  function work(n) { return n > 1 ? work(n - 1) : /a/.test("a"); }
  console.log(opaque(Function)("return " + work)()(3));
})();
