export function f(change) {
  try {
    throw new RangeError("bad");
  } catch (error) {
    change(error);
    if (error instanceof RangeError) return "range";
    return "other";
  }
}
console.log(f((error) => Object.setPrototypeOf(error, null)));
