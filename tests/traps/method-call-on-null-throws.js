// A method that only reads its receiver still fails on null.
(function () {
class S { v = 1; f(d) { var v = this.v; return d > 0 ? v + s.f(d - 1) * 2 : v; } }
var s = new S, L = [s, s, null];
for (var i = 0; i < L.length; i++) {
  s.v++;
  try { console.log(L[i].f(2)); } catch (e) { console.log(e.name); }
}
})();
