// The loop skips the elements that the callback has removed.
// with: heap-analysis
// gone: forEach
export function f() {
  const popped = [1, 2, 3, 4], cut = [1, 2, 3];
  popped.forEach((x) => console.log(x, popped.pop()));
  cut.forEach((x) => console.log(x, (cut.length = 1)));
}
f();
