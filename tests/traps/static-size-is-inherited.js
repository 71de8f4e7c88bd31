// A write to a parent class shows through its child.
(function () {
"use strict";
globalThis.passThrough = (value) => value;
const ext = globalThis.passThrough;
class A { static size = 0; } class B extends A {}
let s = 0; for (let i = 0, n = +ext(5); i < n; i++) { s += B.size; A.size++; }
console.log(s);
})();
