// Arithmetic on a number cannot throw, so only the `finally` stays.
// gone: catch
export function f(x) {
  let n = +x;
  try {
    n = (n * 31) | 0;
  } catch {
    n = 0;
  } finally {
    console.log("finally");
  }
  return n;
}
console.log(f(2));
