export function f(run) {
  try {
    var state = "working";
    run();
    state = "done";
  } catch {}
  return state;
}
console.log(f(() => {
  throw 0;
}));
