// An element that is read only if it is there needs no trust in what objects inherit.
// with: constant-folding
// gone: arguments
Object.prototype[1] = "inherited";
function pad(text) {
  var width = arguments.length > 1 && arguments[1] !== void 0 ? arguments[1] : 3;
  var filler = arguments.length > 2 ? arguments[2] : void 0;
  return text.padStart(width, filler);
}
console.log(pad("a"), pad("b", 2), pad("c", void 0, "."));
delete Object.prototype[1];
