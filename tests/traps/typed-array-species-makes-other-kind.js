// A typed array's species decides what `slice` makes.
(function () {
  "use strict";
  var made = new Int8Array(1);
  Object.defineProperty(Int8Array, Symbol.species, { value: function () { return made; } });
  new Int8Array(1).fill(7).slice(0)[0]++;
  console.log(made[0]);
})();
