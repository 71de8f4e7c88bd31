// The handler gets the value from a jump and from a real throw alike, before the `finally`.
// with: --tune=jitless
// gone: throw "negative"
export function f(x, run) {
  try {
    if (x < 0) throw "negative";
    run();
  } catch (error) {
    console.log(error);
  } finally {
    console.log("finally");
  }
}
f(-1);
f(1, () => {
  throw "real";
});
f(1, () => {});
