Object.prototype[1] = "inherited";
function pad(text, given, given_1) {
  var width = given !== void 0 ? given : 3;
  var filler = given_1;
  return text.padStart(width, filler);
}
console.log(pad("a"), pad("b", 2), pad("c", void 0, "."));
delete Object.prototype[1];
export {};
