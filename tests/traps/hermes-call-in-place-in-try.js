// Hermes 0.12 loses the stores of a function that throws, if it is written at its call in a `try`.
globalThis.count = function (box) {
  var steps = 0;
  function walk() { for (var i = 0; i < 4; i++) { steps++; if (i === 2) box.x.y; steps += 2; } }
  try { walk(); } catch (error) { console.log(steps); }
  return function () { return steps; };
};
console.log(globalThis.count({})());
