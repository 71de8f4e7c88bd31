function pick(a = b, b) {
  return a;
}
export function f(n) {
  while (n--) {
    try {
      console.log(pick(void 0, n));
    } catch (error) {
      console.log(error.name);
    }
  }
}
f(2);
