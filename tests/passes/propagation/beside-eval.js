// A direct `eval` pins only the bindings that it can reach.
// with: script
// gone: * size
function look(text) {
  var hidden = 1;
  return eval(text);
}
function scale(n) {
  var size = 8;
  return n * size;
}
console.log(look("hidden"), scale(2));
