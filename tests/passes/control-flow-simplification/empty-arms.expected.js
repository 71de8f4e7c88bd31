export function f(ok, run) {
  run();
  if (!ok) {
    console.log("no");
  }
}
f(false, () => console.log("ran"));
