export function f(run) {
  let state;
  ("working");
  run();
  state = "done";
  return state;
}
console.log(f(() => {}));
