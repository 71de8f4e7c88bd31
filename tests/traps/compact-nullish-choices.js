// Tests for null and undefined look like `??` and `?.`, but these differ in a receiver, a name or a later read.
globalThis.cases = [
  function (o) { var t; return (t = o.f) === null || t === undefined ? undefined : t(); },
  function (o) { var t; return (t = o?.f) === null || t === undefined ? undefined : t(); },
  function (o) { return o === null || o === undefined ? undefined : (0, o.f)(); },
  function (o) { return (o === null || o === undefined ? undefined : o.f)(); },
  function (o) { var t; return ((t = o.n) !== null && t !== undefined ? t : 5) + ":" + t; },
  function (o) { var t; return (t = function () {}) === null || t === undefined ? undefined : t.name; },
  function (o) { var t = o.missing; return t === null || t === null ? "null" : t; },
  function (o) { var t = o.missing; return t === null || t === undefined ? null : t.x; },
  function (o) { var t = o.missing; return (t === null || t === undefined ? undefined : t.x).y; },
  function own(o) { var t; return (own = o.missing) === null || own === undefined ? "missing" : own; },
];
for (var run of cases) {
  try {
    var result = run({ n: 0, f() { "use strict"; return typeof this; } });
    console.log(typeof result === "function" ? "function" : String(result));
  } catch (error) {
    console.log(error.name);
  }
}
