export function f(hash, state) {
  state.bits ^= -1;
  return [hash & -1073741825, state.bits, hash % 3221225471];
}
console.log(f(2 ** 32 - 1, { bits: 5 }).join());
