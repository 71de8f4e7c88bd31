// Negations move into comparisons, and double ones go from tests.
// gone: !(
// gone: !!
export function f(a, b) {
  if (!!a) console.log(!(a === b), !((a | 0) < (b | 0)));
}
f(1, 2);
