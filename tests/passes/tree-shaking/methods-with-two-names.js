// The prototype is built in a variable, and each function has two names.
// with: --assume=whole-program
// gone: "unused"
var methods = {};
methods.doubledValue = methods.twice = function () { return this.value * 2; };
methods.halvedValue = methods.halve = function () { return "unused"; };
function Amount(value) { this.value = value; }
Amount.prototype = methods;
console.log(new Amount(4).doubledValue());
