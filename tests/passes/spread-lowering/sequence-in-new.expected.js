export function f(n) {
  return new Array(n, (n++, n), n * 2, n);
}
console.log(f(1).join());
