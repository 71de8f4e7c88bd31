export function f(x, low) {
  if (low) {
    var n = x & 3;
  } else {
    n = `${x}`;
  }
  if (n) {
    console.log("yes");
  } else {
    console.log("no");
  }
}
f(4, true);
f(1, true);
f("", false);
