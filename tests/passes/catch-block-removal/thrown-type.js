// The handler's test is answered from what the body can throw.
// gone: instanceof
export function f(bad) {
  try {
    if (bad) throw new RangeError("bad");
  } catch (error) {
    if (error instanceof TypeError) return "type";
    return "other";
  }
}
console.log(f(true), f(false));
