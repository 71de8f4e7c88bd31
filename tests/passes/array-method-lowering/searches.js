// A search stops at the first element that settles it.
// with: heap-analysis
// gone: .some(
// gone: .every(
// gone: .find(
// gone: .findIndex(
const list = [1, 5, 9];
export function f(limit) {
  let calls = 0;
  const some = list.some((x) => (calls++, x > limit));
  const every = list.every((x) => (calls++, x > limit));
  const found = list.find((x) => (calls++, x > limit));
  const at = list.findIndex((x) => (calls++, x > limit));
  console.log(some, every, found, at, calls);
}
f(0);
f(4);
f(9);
