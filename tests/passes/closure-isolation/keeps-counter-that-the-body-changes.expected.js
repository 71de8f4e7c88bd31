export function f(n, later) {
  for (let i = 0; i < n; i++) {
    if (i % 2) {
      later.push(() => i);
    }
    i += 2;
  }
  return later;
}
console.log(f(9, []).map((get) => get()));
