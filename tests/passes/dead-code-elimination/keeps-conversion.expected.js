export function f(x) {
  x < 1;
}
f({
  valueOf() {
    console.log("valueOf");
    return 2;
  }
});
