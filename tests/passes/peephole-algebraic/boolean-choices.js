// Choices between truth values become logical operators.
// gone: ?
export function f(a, b) {
  if (a ? true : b) console.log(a ? a : b, a === b ? false : b);
}
f(0, 2);
f(1, 1);
