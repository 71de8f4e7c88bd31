// These blocks declare names that cannot change, so merging them would declare one twice or hide another.
function opaque(x) { return x; }
function besideParameter(exports) { { const exports = {}; exports.a = 1; console.log(exports.a); } exports.b = 2; return exports; }
function twice(module) {
  { const a = opaque(1); module.exports = { a }; }
  console.log(module.exports.a);
  { const a = opaque(2); module.exports = { a }; }
  console.log(module.exports.a);
}
function besideClosure(module) {
  var kind = function () { return typeof q; };
  { const q = opaque(1); module.exports = { q }; return opaque(kind)(); }
}
function alone(arguments) { { let arguments = opaque(1); console.log(arguments); } }
console.log(Object.keys(besideParameter({})).join());
twice({});
console.log(besideClosure({}));
alone(0);
