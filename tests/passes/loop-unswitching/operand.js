// An operand of a hot test is invariant, and takes the one before it away.
// with: profile propagation constant-folding peephole-algebraic control-flow-simplification
// new: if (key !== key)
export function indexOf(list, key) {
  for (var i = 0; i < list.length; i++) {
    var item = list[i];
    if (item === key || (item !== item && key !== key)) return i;
  }
  return -1;
}
const list = Array.from({ length: 300 }, (_, i) => (i === 290 ? NaN : i));
console.log(indexOf(list, 280), indexOf(list, NaN), indexOf(list, "a"));
