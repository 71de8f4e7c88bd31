export function f(run) {
  let state;
  void 0;
  run();
  state = "done";
  return state;
}
console.log(f(() => {}));
