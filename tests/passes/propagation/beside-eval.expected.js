function look(text) {
  var hidden = 1;
  return eval(text);
}
function scale(n) {
  var size = 8;
  return n * 8;
}
console.log(look("hidden"), scale(2));
