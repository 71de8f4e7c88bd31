// A closure in the heritage of a class can hand the class out.
(function () {
  var x = 0, f;
  function B() {}
  (class A extends (f = () => A, B) { m() { x = 1; } });
  new (f())().m();
  if (x) console.log("one"); else console.log("zero");
})();
