// Passing the captured variable would throw, although the function does not read it.
// with: dead-code-elimination
function f(read) {
  function get() {
    return read ? late : "skipped";
  }
  const first = get();
  let late = [read];
  return first;
}
console.log(f(0), f(false));
