// A step of a number is one instruction.
// with: --tune=quickjs propagation
// gone: += 1
export function f(list) {
  var at = 0;
  while (list[at]) at += 1;
  return at;
}
console.log(f([3, 2, 0]));
