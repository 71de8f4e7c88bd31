// A setter keeps its one parameter, even where it is only ever called as a function.
(function () {
  const o = { set a(v) { if (v.x > 0) d({ x: v.x - 1, y: v.y + 1 }); console.log(v.y); } };
  const d = Object.getOwnPropertyDescriptor(o, "a").set;
  for (let i = 0; i < [0, 1].length; i++) d({ x: i, y: 2 });
})();
