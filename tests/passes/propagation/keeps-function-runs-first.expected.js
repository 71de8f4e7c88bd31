function rate() {
  return RATE;
}
console.log(rate());
var RATE = 3;
console.log(rate());
export {};
