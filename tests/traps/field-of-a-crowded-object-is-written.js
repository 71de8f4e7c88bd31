// An object that a later analysis can no longer follow is still written.
(function () {
"use strict";
globalThis.passThrough = (value) => value;
const ext = globalThis.passThrough;
function m0() { return { x: 0 }; }
function m1() { return m0(); }
function m2() { return m1(); }
function m3() { return m2(); }
function m4() { return m3(); }
function m5() { return m4(); }
function m6() { return m5(); }
const all = [m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6(),m6()];
const o = m6(); all.push(o); console.log(all[ext(3) | 0] === o);
const bump = ext(function () { o.x++; });
let s = 0; for (let i = 0; i < ext(4); i++) { s += o.x; o.x++; s += o.x; }
console.log(s);

})();
