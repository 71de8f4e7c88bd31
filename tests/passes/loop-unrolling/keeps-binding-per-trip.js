// Each closure sees the counter of its own trip.
// with: let-to-var
export function f(out) {
  for (let k = 0; k < 2; k++) out.push(() => k);
  return out;
}
console.log(f([]).map((get) => get()));
