// An extra argument would take the place of the captured value.
// with: dead-code-elimination
function f(a) {
  function get() {
    return a;
  }
  return get(console.log("extra"));
}
console.log(f(1), f(2));
