export function f(out) {
  for (let i = 0; i < 2; i++) {
    out.push(() => i);
  }
  return out;
}
console.log(f([]).map((get) => get()));
