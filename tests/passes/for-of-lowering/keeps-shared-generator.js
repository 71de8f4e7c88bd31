// The body takes items from the same generator.
// with: heap-analysis
function* range(n) {
  for (let i = 0; i < n; i++) yield i;
}
export function f() {
  const items = range(4);
  for (const k of items) console.log(k, items.next().value);
}
f();
