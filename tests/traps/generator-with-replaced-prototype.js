// The steps of a generator are those of its function's `prototype`.
(function () {
  "use strict";
  function* numbers() { yield 1; }
  numbers.prototype = { next() { return { done: steps++ > 0, value: "text" }; }, [Symbol.iterator]() { return this; } };
  var steps = 0;
  for (var item of numbers()) console.log(typeof item);
})();
