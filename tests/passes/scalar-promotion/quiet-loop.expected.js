let seed = 1;
export const f = function (count) {
  var n = count | 0;
  var i = 0;
  for (var seed_1 = seed; i < n; i++) {
    seed_1 = seed_1 * 75 & 65535;
  }
  seed = seed_1;
};
f(5);
console.log(seed);
