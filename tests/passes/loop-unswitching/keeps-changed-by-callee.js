// A callee changes the flag.
// with: let-to-var
let on = true;
export function f(n, run) {
  while (n--) {
    if (on) console.log("on");
    run();
  }
}
f(2, () => (on = false));
