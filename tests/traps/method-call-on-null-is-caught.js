// The handler of a method call on null stays.
(function () {
class A { constructor(k) { this.k = k; } m() { return this.k; } }
var L = [new A(1), null, new A(2)], n = 0;
for (var i = 0; i < 3; i++) try { n += L[i].m(); } catch (e) { n += 1000; }
console.log(n);
})();
