// Each call makes a closure over its own parameter.
function hold(x) {
  return () => x;
}
export function f(out, n) {
  while (n--) out.push(hold(n));
  return out;
}
console.log(f([], 2).map((get) => get()));
