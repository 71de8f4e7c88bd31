export function f(bad) {
  try {
    if (bad) throw new RangeError("bad");
  } catch (error) {
    if (false) return "type";
    return "other";
  }
}
console.log(f(true), f(false));
