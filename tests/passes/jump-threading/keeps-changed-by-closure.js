// A closure changes the flag after it is set.
export function f(x, run) {
  var ok;
  const undo = () => (ok = false);
  if (x) {
    ok = true;
    run(undo);
  } else ok = false;
  if (ok) console.log("yes");
  else console.log("no");
}
f(1, (undo) => undo());
