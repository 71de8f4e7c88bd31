export function f(x, run) {
  console.log(x);
  run();
}
f(1, () => console.log("ran"));
