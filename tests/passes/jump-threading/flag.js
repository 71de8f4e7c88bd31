// Paths that set a flag jump straight to the arm that tests it.
// gone: if (ok)
export function f(x) {
  var ok = true;
  if (x < 0) ok = false;
  else if (x > 9) ok = false;
  if (ok) console.log("inside");
  else console.log("outside");
}
f(-1);
f(5);
f(10);
