// An accumulator machine reads its left operand from a local, and copies the target of `+=`.
// with: --tune=jitless
// new: key === list[i]
// new: total = total + i
export function f(list, key) {
  var total = 0;
  for (var i = 0; i < list.length; i++) if (list[i] === key) total += i;
  return total;
}
console.log(f([4, 5, 4], 4));
