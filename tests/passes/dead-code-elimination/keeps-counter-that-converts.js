// The counter starts as an object.
export function f(count) {
  count++;
}
f({
  valueOf() {
    console.log("valueOf");
    return 2;
  },
});
