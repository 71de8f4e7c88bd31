// A position that an array once had may lie past its end.
(function () {
"use strict";
globalThis.passThrough = (value) => value;
const ext = globalThis.passThrough;
const t = [1, 2, 3]; t.pop(); t.pop(); t[2] = 9;
for (let k = 0; k < ext(1); k++) { const [h, ...r] = t; console.log(0 in r); }
})();
