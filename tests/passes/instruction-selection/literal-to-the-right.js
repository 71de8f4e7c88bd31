// An engine has short forms for a literal on the right.
// new: node === null || size > 1
export function f(node, size) {
  return null === node || 1 < size;
}
console.log(f(null, 0), f({}, 2), f({}, "1"), f({}, NaN));
