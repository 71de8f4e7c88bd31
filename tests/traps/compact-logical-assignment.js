// `x = x || y` always stores, and gives no name. `x ||= y` does the opposite.
globalThis.cases = [
  function (x) { x = x || function () {}; return x.name; },
  function (x) { x || (x = function () {}); return x.name; },
  function (x) { const c = !x; c = c || 2; return c; },
  function (x) { var o = { get v() { return 1; }, set v(n) { console.log("set"); } }; with (o) v = v || 2; return x ?? o?.v; },
];
// It takes newer syntax in the input for the output to have any.
globalThis.newer ??= 1;
for (var run of cases) {
  try { console.log(JSON.stringify(run())); } catch (error) { console.log(error.name); }
}
