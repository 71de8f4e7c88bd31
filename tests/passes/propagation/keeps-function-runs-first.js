// The function also runs before the `var` is set.
function rate() {
  return RATE;
}
console.log(rate());
var RATE = 3;
console.log(rate());
