export function f(out) {
  if (out) {
    out.push(() => value);
  }
  const value = out.length;
  return out;
}
console.log(f([])[0]());
