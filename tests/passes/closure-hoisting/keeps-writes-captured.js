// The inner function changes what it captured.
// with: dead-code-elimination
function f(count) {
  function bump() {
    count++;
  }
  bump();
  bump();
  return count;
}
console.log(f(1), f(5));
