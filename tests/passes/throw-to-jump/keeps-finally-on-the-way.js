// A `finally` on the way throws a second error, and then drops it.
// with: --tune=jitless
export function f() {
  try {
    try {
      throw "first";
    } finally {
      dropped: try {
        throw "second";
      } finally {
        break dropped;
      }
    }
  } catch (error) {
    return error;
  }
}
console.log(f());
