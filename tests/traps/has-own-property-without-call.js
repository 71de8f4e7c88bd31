// Its receiver is the prototype, and not the first argument.
(function () {
"use strict";
const o = { a: 1 };
const r = Object.prototype.hasOwnProperty(o, "a"); console.log(r, r);
})();
