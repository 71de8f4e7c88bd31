// The fields of a derived class are initialized by its `super()`.
(function () {
"use strict";
globalThis.passThrough = (value) => value;
const ext = globalThis.passThrough;
const st = { n: 0 };
class A { constructor() { this.a = 1; } }
class B extends A { f = st.n++; constructor() { const a = st.n; super(); this.d = st.n - a; } }
let s = 0; for (let i = 0; i < ext(5); i++) s += new B().d;
console.log(s);
})();
