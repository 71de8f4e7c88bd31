// Each call of a factory makes a class of its own, though they share their code.
(function () {
  "use strict";
  function make(kind) { return class { constructor() { this.kind = kind; } }; }
  function makeOld() { function Old() {} return Old; }
  var First = make(1), Second = make(2), Third = makeOld(), Fourth = makeOld();
  console.log(new First() instanceof Second, new First() instanceof First, new Third() instanceof Fourth);
})();
