let seed = 1;
export const f = function (report) {
  for (var i = 0; i < 2; i++) {
    seed = seed * 75 & 65535;
    report();
  }
};
f(() => console.log(seed));
