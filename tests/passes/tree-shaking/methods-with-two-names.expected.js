var methods = {};
methods.doubledValue = methods.twice = function () {
  return this.value * 2;
};
function Amount(value) {
  this.value = value;
}
Amount.prototype = methods;
console.log(new Amount(4).doubledValue());
export {};
