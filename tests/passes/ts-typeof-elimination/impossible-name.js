// A product is a number or a BigInt, and never a string.
// gone: typeof
export function f(a, b) {
  const product = a * b;
  return typeof product === "string";
}
console.log(f(1, 2), f(1n, 2n));
