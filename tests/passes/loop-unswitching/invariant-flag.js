// A flag is tested once, and chooses between two loops.
// with: let-to-var control-flow-simplification
// gone: x = list[i]; if (squared)
export function f(list, squared) {
  let sum = 0;
  for (let i = 0; i < list.length; i++) {
    let x = list[i];
    if (squared) x *= x;
    sum += x;
  }
  return sum;
}
console.log(f([2, 3], true), f([2, 3], false));
