export function f(value, out) {
  if (out) {
    out.push(() => value);
  }
  value++;
  return out;
}
console.log(f(1, [])[0]());
