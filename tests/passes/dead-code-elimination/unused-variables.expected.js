export function f(run) {
  run("a");
  run("b");
}
f(console.log);
