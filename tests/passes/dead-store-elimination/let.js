// A store to a `let` that is overwritten goes.
// gone: state = "working"
export function f(run) {
  let state;
  state = "working";
  run();
  state = "done";
  return state;
}
console.log(f(() => {}));
