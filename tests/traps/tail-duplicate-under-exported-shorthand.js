// Tools read the names in `module.exports = { … }`, so they stay, and hide the outer ones from a copied statement.
function opaque(x) { return x; }
function show(x) { console.log(x); }
function local(module, x) {
  const a = opaque(1);
  module.exports = { a };
  var r;
  if (x) { const a = opaque(2); module.exports = { a }; r = 1; } else r = 2;
  return r === 1 ? a : 0;
}
function builtin(module, x) {
  var r;
  if (x) { const Math = opaque(1); module.exports = { Math }; r = 1; } else { r = 2; }
  return r + Math.floor(x);
}
function called(module, x) {
  var r;
  if (x) { const show = opaque(1); module.exports = { show }; r = 1; } else { r = 2; }
  show(r * 2 + 1);
}
console.log(local({}, 1), builtin({}, 1));
called({}, 1);
