// The elements are those from before the call.
// with: heap-analysis --tune=quickjs
// gone: ...
function doubled() {
  const items = [1, 2];
  items.push(...items);
  return items.join();
}
console.log(doubled());
