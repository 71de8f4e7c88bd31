let seed = 1;
export function f(n) {
  for (var i = 0; i < n; i++) {
    seed = seed * 75 & 65535;
  }
}
f({
  valueOf() {
    console.log(seed);
    return 2;
  }
});
