// An error that nothing reads is not built.
// with: dead-code-elimination
// gone: throw
// gone: new Error
export function f(x) {
  try {
    if (x < 0) throw new Error("negative");
    return "fine";
  } catch {
    return "skipped";
  }
}
console.log(f(-1), f(1));
