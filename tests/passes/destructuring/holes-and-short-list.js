// Skipped items still run, and items past the end are `undefined`.
// gone: , b] =
export function f(a, b, run) {
  [, a, b] = [run(), 2];
  console.log(a, b);
}
f(0, 0, () => console.log("ran"));
