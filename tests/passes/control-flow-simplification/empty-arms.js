// Empty arms go.
// gone: else
// gone: if (run
export function f(ok, run) {
  if (run()) {
  }
  if (ok) {
  } else console.log("no");
}
f(false, () => console.log("ran"));
