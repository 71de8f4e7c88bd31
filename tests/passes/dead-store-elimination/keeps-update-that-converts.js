// The update calls `valueOf`.
export function f(x) {
  x++;
}
f({
  valueOf() {
    console.log("valueOf");
    return 2;
  },
});
