// The call before the invariant operand would stay in both loops.
// with: profile
export function count(list, accepts, isOn) {
  var total = 0;
  for (var i = 0; i < list.length; i++) if (accepts(list[i]) && isOn) total++;
  return total;
}
console.log(count(Array(300).fill(1), Boolean, true));
