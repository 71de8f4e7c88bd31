// Each path knows the type of the variable, but not the outcome of the test.
export function f(x, low) {
  var n;
  if (low) n = x & 3;
  else n = `${x}`;
  if (n) console.log("yes");
  else console.log("no");
}
f(4, true);
f(1, true);
f("", false);
