// The set-up is laid out in a version of the script that first tests that `Object.mix` can be stored.
// with: script propagation inlining let-to-var
// new: getOwnPropertyDescriptor(Object, "mix")
(function () {
  Object.mix = function (to, from) {
    for (var name in from) to[name] = from[name];
  };
  function Disc(radius) { this.radius = radius; }
  Object.mix(Disc.prototype, { area: function () { return 3 * this.radius * this.radius; } });
  for (var i = 0; i < 3; i++) console.log(new Disc(i).area());
})();
