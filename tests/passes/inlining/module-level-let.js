// A callee may use a `let` of the module.
// with: dead-code-elimination
// gone: bump
let total = 3;
function bump(n) {
  total += n;
}
export const f = function (n) {
  while (n--) bump(n);
  return total;
};
console.log(f(3));
