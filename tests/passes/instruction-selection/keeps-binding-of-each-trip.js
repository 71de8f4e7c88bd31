// Each trip has a binding of its own.
// with: profile --tune=quickjs
export function getters(n) {
  const all = [];
  for (let i = 0; i < n; i++) all.push(() => i);
  return all;
}
console.log(getters(400)[7]());
