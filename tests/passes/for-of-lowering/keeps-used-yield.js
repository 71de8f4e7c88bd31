// A `yield` whose value is used is not a step of its own.
// with: heap-analysis
function* echo() {
  console.log(yield 1);
}
export function f() {
  for (const k of echo()) console.log(k);
}
f();
