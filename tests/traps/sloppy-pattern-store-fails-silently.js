// Sloppy stores by a pattern, a loop or `delete` fail silently, also when their caller is strict.
(function () {
  function byPattern(box) { [box.size] = [2]; }
  function byLoop(box) { for (box.size of [3]); }
  function byDelete(box) { delete box.size; }
  (function () {
    "use strict";
    var box = Object.freeze({ size: 1 });
    for (var i = 0; i < 99; i++) { byPattern(box); byLoop(box); byDelete(box); }
    console.log(box.size);
  })();
})();
