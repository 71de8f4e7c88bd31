// The binding changes after the closure is made.
export function f(keys, later) {
  for (let key of keys) {
    if (key < 0) later.push(() => key);
    key *= 2;
  }
  return later;
}
console.log(f([1, -2, -3], []).map((get) => get()));
