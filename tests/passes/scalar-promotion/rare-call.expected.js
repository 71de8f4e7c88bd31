let seed = 1;
export const f = function (count, report) {
  var n = count | 0;
  var i = 0;
  for (var seed_1 = seed; i < n; i++) {
    seed_1 = seed_1 * 75 & 65535;
    if (i === 2) {
      seed = seed_1;
      report();
      seed_1 = seed;
    }
  }
  seed = seed_1;
};
f(5, () => {
  console.log(seed);
  seed = 7;
});
console.log(seed);
