export function f(n, first) {
  while (n--) {
    if (first) {
      console.log("first");
    }
    first = false;
  }
}
f(2, true);
