export function f(n, later) {
  for (let i = 0; i < n; i++) {
    if (i % 2) {
      const i_1 = i;
      later.push(() => i_1);
    }
  }
  return later;
}
console.log(f(4, []).map((get) => get()));
