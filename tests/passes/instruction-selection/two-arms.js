// A mixed chain decides between two arms.
// with: --tune=quickjs
// gone: ||
export function f(test) {
  for (let bits = 0; bits < 8; bits++) {
    if ((test(bits, 1) && !test(bits, 2)) || test(bits, 4)) {
      const shown = () => bits;
      console.log("yes", shown());
    } else {
      console.log("no", bits);
    }
  }
}
f((bits, mask) => (console.log(mask), bits & mask));
