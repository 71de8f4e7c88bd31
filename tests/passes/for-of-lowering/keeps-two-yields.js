// Each yield would need a copy of the loop's body, which declares a constant.
// with: heap-analysis
function* pair() {
  yield 1;
  yield 2;
}
export function f() {
  for (const k of pair()) console.log(k);
}
f();
