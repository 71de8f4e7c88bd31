// An engine keeps a number above 31 bits as a float.
// with: --tune=quickjs
// new: hash & -1073741825
// new: state.bits ^= -1
export function f(hash, state) {
  state.bits ^= 0xffffffff;
  return [hash & 0xbfffffff, state.bits, hash % 0xbfffffff];
}
console.log(f(2 ** 32 - 1, { bits: 5 }).join());
