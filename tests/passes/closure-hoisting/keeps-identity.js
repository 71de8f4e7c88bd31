// Each call returns a function of its own.
// with: dead-code-elimination
function make() {
  function one() {
    return 1;
  }
  one();
  return one;
}
console.log(make() === make());
