// Two returns give the same object in different states.
(function () {
  var id = (globalThis.id = (x) => x, globalThis.id);
  function g(t) {
    if (id(1)) for (const k in t) {
      const o = { x: 0, f() { return o; } };
      if (id(1)) return o;
      o.x = 1;
      if (k === "a") return o;
    }
    console.log("bad");
    throw 1;
  }
  var r = g({ a: 1 });
  if (r.x) console.log("one"); else console.log("zero");
  id(g);
})();
