// `Symbol.hasInstance` cannot be stored on a function, but it can be defined.
(function () {
  "use strict";
  function Anything() {}
  Object.defineProperty(Anything, Symbol.hasInstance, { value() { return true; } });
  console.log({} instanceof Anything);
})();
