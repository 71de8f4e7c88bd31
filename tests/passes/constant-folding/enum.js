// The members are stored before anything looks for them, and never again.
// with: heap-analysis
// gone: === Speed.Fast
var Speed;
(function (Speed) {
  Speed[Speed["Slow"] = 1] = "Slow";
  Speed[Speed["Fast"] = 2] = "Fast";
})(Speed || (Speed = {}));
export const isFast = (speed) => speed === Speed.Fast;
console.log(isFast(2), isFast(1));
