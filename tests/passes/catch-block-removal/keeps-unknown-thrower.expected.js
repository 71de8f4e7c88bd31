export function f(run) {
  try {
    run();
    throw new RangeError("bad");
  } catch (error) {
    if (error instanceof TypeError) return "type";
    return "other";
  }
}
console.log(f(() => null.x));
