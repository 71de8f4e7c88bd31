export function f(count) {
  count++;
}
f({
  valueOf() {
    console.log("valueOf");
    return 2;
  }
});
