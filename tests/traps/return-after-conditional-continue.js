// A return that follows a jump which may be taken is not certain.
(function () {
  var no = Math.random() > 2;
  function f(t, o) {
    A: for (var k in t) { for (var j in t) { if (no) continue A; return; } }
    o.x = 1;
  }
  var o = { x: 0 };
  f({ a: 1 }, o);
  f({ a: 1 }, {});
  console.log(o.x ? "set" : "unset");
})();
