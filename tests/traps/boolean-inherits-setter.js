// A store to a boolean reaches a setter on its prototype.
(function () {
  "use strict";
  Object.defineProperty(Boolean.prototype, "slot", { set(value) { value.count = 2; } });
  var counter = { count: 1 };
  true.slot = counter;
  console.log(counter.count);
})();
