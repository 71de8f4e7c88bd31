// Each closure gets a copy, so the trips need no scope of their own.
// gone: => key)
export function f(keys, later) {
  for (const key of keys) {
    if (key < 0) later.push(() => key);
    else console.log(key);
  }
  return later;
}
console.log(f([1, -2, -3], []).map((get) => get()));
