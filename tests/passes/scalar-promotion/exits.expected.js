let seed = 1;
export const f = function* (stop, fail) {
  var i = 0;
  for (var seed_1 = seed; i < 9; i++) {
    seed_1 = seed_1 * 75 & 65535;
    if (i === 1) {
      seed = seed_1;
      yield;
      seed_1 = seed;
    }
    if (i === stop) {
      seed = seed_1;
      return;
      seed_1 = seed;
    }
    if (i === fail) {
      seed = seed_1;
      throw new RangeError();
      seed_1 = seed;
    }
  }
  seed = seed_1;
};
for (var step of f(3, -1)) {
  console.log(seed);
}
console.log(seed);
try {
  [...f(-1, 4)];
} catch (error) {
  console.log(error.name);
}
console.log(seed);
