export function f(n, options) {
  while (n--) {
    if (options.on) {
      console.log(n);
    }
  }
}
f(2, {
  get on() {
    console.log("getter");
    return true;
  }
});
