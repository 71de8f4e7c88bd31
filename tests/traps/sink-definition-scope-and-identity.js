// A definition that is named once may still be needed before its place, in another scope, or more than once.
globalThis.cases = [
  function () { function f() { return typeof x; } { let x = 1; globalThis.keep = () => x; return [f][0](); } },
  function () { var seen = []; function f() {} do seen.push(f); while (seen.length < 2); return seen[0] === seen[1]; },
  function () { var r = [typeof o]; var o = {}; return r[0]; },
  function () { var o = [later]; var later = [1]; globalThis.keep = later; return typeof [o][0][0]; },
  function () { var arrow = () => {}; globalThis.keep = 1; return [arrow][0].name; },
  function () { function sloppy() { return typeof this; } return class { static [[sloppy].map((f) => f())[0]] = 1; }.object; },
  function (a) { var o = [a]; arguments[0] = 2; return [o][0][0]; },
];
for (var run of cases) console.log(String(run(1)));
