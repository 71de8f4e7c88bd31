export function f(x, run) {
  return [1, run()].includes(x);
}
console.log(f(1, () => console.log("ran")));
