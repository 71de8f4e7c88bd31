// Sums are not associative.
export function f(x) {
  return x + 1 + 2;
}
console.log(f("a"));
