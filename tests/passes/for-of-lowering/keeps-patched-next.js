// All generators of a function inherit from its `prototype`.
// with: heap-analysis
function* one() {
  yield 1;
}
one.prototype.next = () => ({ done: true });
export function f() {
  for (const k of one()) console.log(k);
  console.log("done");
}
f();
