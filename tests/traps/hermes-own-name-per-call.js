// On Hermes, a function's own name and a block's function are made once for each call, not for each trip of a loop.
(function () {
  function listener() { return function once() { return once; }; }
  function inBlock(out) { if (out) { function made() {} out.push(made); } }
  globalThis.arm = function (n) {
    var all = [], made = [];
    for (var i = 0; i < n; i++) { all.push(listener()); inBlock(made); }
    [1, 2].forEach(function () { all.push(function again() { return again; }); });
    return all.map((it) => it() === it).concat(made[0] !== made[1]);
  };
  console.log(globalThis.arm(2).join());
})();
