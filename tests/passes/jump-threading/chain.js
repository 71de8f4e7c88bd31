// The first test of a chain is threaded, and the others follow it.
// gone: ok &&
export function f(x, more) {
  var ok = true;
  if (x < 0) ok = false;
  else if (x > 9) ok = false;
  if (!(ok && more(x)) || x === 7) console.log("outside");
  else console.log("inside");
}
for (const x of [-1, 4, 5, 7, 10]) f(x, (x) => (console.log(x), x & 1));
