// A closure reads the first store.
export function f(run) {
  var state;
  state = "working";
  run(() => state);
  state = "done";
}
f((get) => console.log(get()));
