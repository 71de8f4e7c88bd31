export function f(a, b) {
  if (a) {
    if (b) {
      console.log("both");
    } else {
      console.log("first");
    }
  }
  console.log("end");
}
f(false, false);
