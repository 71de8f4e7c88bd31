// A body of one expression goes in place, and its argument runs once.
// with: dead-code-elimination
// gone: square
function square(x) {
  return x * x;
}
export function f(next) {
  return square(next());
}
console.log(f(() => (console.log("ran"), 3)));
