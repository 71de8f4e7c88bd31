export function f(run) {
  var state = "working";
  run(() => state);
  state = "done";
}
f((get) => console.log(get()));
