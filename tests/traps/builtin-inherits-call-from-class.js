// A built-in function's `call` is whatever its prototype says.
(function () {
  "use strict";
  class Other { static call() { return "other"; } }
  Object.setPrototypeOf(Math.hypot, Other);
  console.log(Math.hypot.call(null, 3, 4));
})();
