// A disposal that throws hands on the first error inside its own.
(function () {
  "use strict";
  var first = { count: 1 };
  try {
    using resource = { [Symbol.dispose]() { throw 1; } };
    throw first;
  } catch (error) {
    error.suppressed.count = 2;
  }
  console.log(first.count);
})();
