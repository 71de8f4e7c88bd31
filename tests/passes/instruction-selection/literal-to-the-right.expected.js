export function f(node, size) {
  return node === null || size > 1;
}
console.log(f(null, 0), f({}, 2), f({}, "1"), f({}, NaN));
