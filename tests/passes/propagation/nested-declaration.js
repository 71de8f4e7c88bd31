// A declaration in a branch of a loop propagates.
// gone: * step
export function f(n) {
  while (n--) {
    if (n % 2) {
      const step = 3;
      console.log(n * step);
    }
  }
}
f(4);
