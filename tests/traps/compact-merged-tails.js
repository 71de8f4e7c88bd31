// Paths that seem to end alike, but read other bindings, make other objects or go on elsewhere.
var tag = function (strings) { return strings; };
globalThis.cases = [
  function (c) { if (c) { let x = [1]; tag(() => x); return x[0]; } else { let x = [2]; tag(() => x); return x[0]; } },
  function (c) { if (c) { tag(1); return tag`a`; } else { tag(2); return tag`a`; } },
  function (c) { var x = "outer"; if (c) { let x = "inner"; console.log(eval("x")); } else { console.log(eval("x")); } },
  function (c) { var n = 0; switch (c) { case 1: n++; case 0: n++; } return n; },
  function (c) { var n = 0; a: for (;;) { for (;;) { if (c) { n++; break a; } n += 2; break; } n += 4; break; } return n; },
  function (c) { if (c) { tag(1); return 1 / 0 + 0; } tag(2); return 1 / -0; },
  function (c) { var n = 0; if (c) { n = 1; tag(n++); } else { n = 5; tag(++n); } return n; },
];
for (var run of cases) {
  var first = run(1), second = run(0);
  console.log(String(first), String(second), first === second);
}
