export function f(run) {
  return run();
}
console.log(f(() => 1));
