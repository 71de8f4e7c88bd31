// The inner `x` cannot be renamed, so a read of the global `x` cannot move into its scope.
function opaque(x) { return x; }
globalThis.x = 100;
function f(c, o) {
  var k;
  if (c) { let x = 1; with (o) { console.log(x); } k = opaque(1); } else { console.log(0); k = 2; }
  return x + k;
}
console.log(f(1, {}));
