export function f(n) {
  while (n--) {
    if (n % 2) {
      const step = 3;
      console.log(n * 3);
    }
  }
}
f(4);
