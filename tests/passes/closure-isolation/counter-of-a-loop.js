// The update changes the binding of the next trip, so a closure may have a copy.
// gone: => i)
export function f(n, later) {
  for (let i = 0; i < n; i++) {
    if (i % 2) later.push(() => i);
  }
  return later;
}
console.log(f(4, []).map((get) => get()));
