export function f(run) {
  run();
  console.log("always");
}
f(() => console.log("ran"));
