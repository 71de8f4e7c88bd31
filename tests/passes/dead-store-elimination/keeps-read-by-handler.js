// The handler reads the first store.
export function f(run) {
  var state;
  try {
    state = "working";
    run();
    state = "done";
  } catch {}
  return state;
}
console.log(
  f(() => {
    throw 0;
  }),
);
