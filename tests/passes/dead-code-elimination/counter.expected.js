export function f(n) {
  while (n--) {
    console.log(n);
  }
}
f(2);
