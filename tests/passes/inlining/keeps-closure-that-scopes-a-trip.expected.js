export function f(keys, out) {
  for (const key of keys) {
    out.push((() => key)(), function once() {
      return once;
    });
  }
  return out;
}
console.log(f([1, 2], []).length);
