// A callee changes the flag.
// with: let-to-var
let on = true;
export const f = function (n, run) {
  while (n--) {
    if (on) console.log("on");
    run();
  }
};
f(2, () => (on = false));
