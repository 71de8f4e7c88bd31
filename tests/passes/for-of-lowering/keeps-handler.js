// What the loop's body throws does not reach the generator's handler.
// with: heap-analysis
function* guarded() {
  try {
    yield 1;
  } catch {
    console.log("caught by the generator");
  }
}
export function f() {
  try {
    for (const k of guarded()) throw k;
  } catch {
    console.log("caught by the caller");
  }
}
f();
