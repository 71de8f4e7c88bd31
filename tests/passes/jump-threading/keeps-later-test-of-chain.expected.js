export function f(x, more) {
  var ok = true;
  if (x < 0) {
    ok = false;
  }
  if (more(x) && ok) {
    console.log("inside");
  }
}
for (const x of [-1, 1]) {
  f(x, (x) => (console.log(x), true));
}
