export function f(n) {
  console.log(n | 0, n & 7, +n, n + "");
}
f(-2.5);
