// A `finally` changes the flag on the way out.
export function f(next) {
  var ok;
  for (;;) {
    try {
      ok = true;
      break;
    } finally {
      ok = next();
    }
  }
  if (ok) console.log("yes");
  else console.log("no");
}
f(() => false);
