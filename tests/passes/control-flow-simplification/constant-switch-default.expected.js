export function f(n) {
  while (n--) {
    if (n) continue;
    console.log("default");
    console.log("end");
  }
}
f(2);
