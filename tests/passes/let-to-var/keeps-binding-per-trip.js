// Each closure sees the binding of its own trip.
// with: --tune=quickjs
export function f(out) {
  for (let i = 0; i < 2; i++) out.push(() => i);
  return out;
}
console.log(f([]).map((get) => get()));
