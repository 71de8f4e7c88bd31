// A callback that captures a variable is written out where it is called.
// with: let-to-var dead-code-elimination dead-store-elimination
// gone: visit(
function times(count, visit) {
  for (let i = 0; i < count; i++) visit(i);
}
export function triangle(count) {
  let sum = 0;
  times(count, (i) => (sum += i));
  return sum;
}
console.log(triangle(5));
