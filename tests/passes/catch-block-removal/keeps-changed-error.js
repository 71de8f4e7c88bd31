// The handler changes the error before it tests it.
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
