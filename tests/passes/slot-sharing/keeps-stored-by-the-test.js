// The test of the loop has stored to it by then.
// with: --tune=hermes
export function f(items) {
  var item;
  while ((item = items.pop())) {
    if (item > 1) item = 0;
    console.log(item);
  }
}
f([1, 2]);
