// The variable may hold a string, or a BigInt.
// with: --tune=quickjs propagation
export function f(at) {
  at += 1;
  return at;
}
console.log(f("1"));
