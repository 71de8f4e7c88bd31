let on = true;
export function f(n, run) {
  while (n--) {
    if (on) {
      console.log("on");
    }
    run();
  }
}
f(2, () => on = false);
