// A loop of three trips becomes three copies, each with a constant counter.
// with: let-to-var propagation
// gone: k < 3
// new: m[2]
export function f(m) {
  let sum = 0;
  for (let k = 0; k < 3; k++) sum += m[k];
  return sum;
}
console.log(f([1, 2, 3]));
