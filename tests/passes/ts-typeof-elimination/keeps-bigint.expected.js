export function f(a, b) {
  return typeof (a * b) === "number";
}
console.log(f(1, 2), f(1n, 2n));
