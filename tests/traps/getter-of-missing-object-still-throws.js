// The getter's `this` is never missing, but the object that it is read from may be.
function opaque(x) { return x; }
(function () {
  class A { v = 1; get m() { return this.v * 2; } }
  const all = [new A()];
  function caught(c) { const p = all[+c]; try { return p.m; } catch (e) { return "caught"; } }
  function unused(c) { const t = all[+c].m; return c > 5 ? t : 0; }
  function ordered(c) { const t = all[+c].m; console.log("after"); return t; }
  for (const f of opaque([caught, unused, ordered])) {
    try { console.log(f(0)); console.log(f(1)); } catch (e) { console.log(e.name); }
  }
})();
