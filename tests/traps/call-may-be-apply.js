// A function's `call` may be the standard `apply`.
(function () {
  "use strict";
  function sum(a, b) { return a + b; }
  sum.call = Function.prototype.apply;
  for (var i = 0; i < 20; i++) if (i % 10 === 0) console.log(sum.call(null, [i, 2]));
})();
