// A method may store to its own name, which does nothing.
(function () {
function F() {}
F.prototype.k = function k() { k = 1; return 2; };
for (var o of [new F, new F]) console.log(o.k());
})();
