// A swap needs no array.
// with: scalar-replacement
// gone: [
export function f(a, b) {
  [a, b] = [b, a + b];
  console.log(a, b);
}
f(1, 2);
