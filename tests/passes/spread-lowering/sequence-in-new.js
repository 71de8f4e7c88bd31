// In the arguments of `new`, the steps before a literal run in their place, and an empty literal leaves nothing.
// gone: ...
export function f(n) {
  return new Array(n, ...(n++, [n, n * 2]), ...[], n);
}
console.log(f(1).join());
