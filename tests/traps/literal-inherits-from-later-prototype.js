// What a literal lacks may come from a prototype that it is given later.
(function () {
  "use strict";
  var options = {};
  Object.setPrototypeOf(options, { size: globalThis.missing ?? 1 });
  console.log(options.size);
})();
