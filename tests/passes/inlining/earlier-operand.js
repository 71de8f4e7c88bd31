// An operand that the body changes is read before it.
// with: dead-code-elimination
// gone: drain
var total = 3;
function drain() {
  while (total > 0) total--;
  return 1;
}
export const f = function () {
  return total + drain();
};
console.log(f());
