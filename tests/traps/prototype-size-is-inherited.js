// A write to an object shows through one that inherits from it later.
(function () {
"use strict";
globalThis.passThrough = (value) => value;
const ext = globalThis.passThrough;
const p = { size: 0 }; const bump = ext(function () { p.size++; });
const c = Object.create(p);
let s = 0; for (let i = 0, n = +ext(5); i < n; i++) { s += c.size; bump(); }
console.log(s);
})();
