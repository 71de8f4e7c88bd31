// A nearer handler, which takes the error apart, gets it first.
// with: --tune=jitless
export function f() {
  try {
    try {
      throw { code: 1 };
    } catch ({ code }) {
      return code;
    }
  } catch {
    return "outer";
  }
}
console.log(f());
