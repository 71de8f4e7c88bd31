export function f(x, run) {
  const undo = () => ok = false;
  if (x) {
    var ok = true;
    run(undo);
  } else {
    ok = false;
  }
  if (ok) {
    console.log("yes");
  } else {
    console.log("no");
  }
}
f(1, (undo) => undo());
