// The array of a copying loop exists before the loop.
(function () {
"use strict";
globalThis.passThrough = (value) => value;
const ext = globalThis.passThrough;
function f(a) { var n = a.length, b = new Array(n), m = b.length; for (var i = 0; i < n; i++) b[i] = a[i]; b.push(m); return b.join(); }
for (let k = 0; k < ext(2); k++) console.log(f([1, 2, k]), f([k]));
})();
