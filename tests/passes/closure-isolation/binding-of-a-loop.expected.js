export function f(keys, later) {
  for (const key of keys) {
    if (key < 0) {
      const key_1 = key;
      later.push(() => key_1);
    } else {
      console.log(key);
    }
  }
  return later;
}
console.log(f([1, -2, -3], []).map((get) => get()));
