let seed = 1;
export const f = () => {
  var row = 0;
  for (var seed_2 = seed; row < 3; row++) {
    var column = 0;
    for (var seed_1 = seed_2; column < 3; column++) {
      seed_1 = seed_1 * 75 & 65535;
    }
    seed_2 = seed_1;
  }
  seed = seed_2;
};
f();
console.log(seed);
