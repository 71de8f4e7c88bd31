// A `return` that only a later trip of a loop reaches still goes round the code after the loop.
(function () {
  "use strict";
  var state = {};
  (function () {
    for (var step = "first"; ; step = "second") {
      if (step === "second") return;
      if (globalThis.missing) break;
    }
    state.late = 1;
  })();
  console.log(state.late);
})();
