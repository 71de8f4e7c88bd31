// The left operand changes the right one.
// with: --tune=jitless
export function f(list, at) {
  return list[at++] === at;
}
console.log(f([1], 0));
