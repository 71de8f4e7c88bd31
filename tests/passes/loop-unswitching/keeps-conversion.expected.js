export function f(n, limit) {
  while (n--) {
    if (limit > 1) {
      console.log(n);
    }
  }
}
f(2, {
  valueOf() {
    console.log("valueOf");
    return 2;
  }
});
