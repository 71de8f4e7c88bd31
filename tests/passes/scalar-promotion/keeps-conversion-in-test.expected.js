let seed = 1;
export const f = function (n) {
  for (var i = 0; i < n; i++) {
    seed = seed * 75 & 65535;
  }
};
f({
  valueOf() {
    console.log(seed);
    return 2;
  }
});
