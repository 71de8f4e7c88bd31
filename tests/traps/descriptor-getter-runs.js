// Every attribute of a descriptor is read, even if nothing looks for the property.
(function () {
"use strict";
const o = { b: 1 }, d = { value: 1 }, k = { name: "a" }; var n = 0;
Object.defineProperty(d, "enumerable", { get: function () { n++; return true; } });
Object.defineProperty(o, k.name, d); console.log(n);
})();
