// Both operands may be objects, and a sum may join strings.
// with: --tune=jitless
export function f(box, other) {
  return [box.value * other, box.value < other, 1 + box.value];
}
const noisy = (name) => ({ valueOf: () => (console.log(name), name) });
console.log(f({ value: noisy("a") }, noisy("b")).join());
