export function f(out, n) {
  while (n--) {
    try {
      throw n;
    } catch (error) {
      out.push(() => error);
    }
  }
  return out;
}
console.log(f([], 2).map((get) => get()));
