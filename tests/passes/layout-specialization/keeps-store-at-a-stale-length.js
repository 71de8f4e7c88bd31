// The length is read before `pop` runs, so the store leaves a hole where `push` would not.
// with: --tune=hermes heap-analysis
export function f() {
  const list = [1, 2];
  list[list.length] = list.pop();
  return list.join();
}
console.log(f());
