export function f(next) {
  for (;;) {
    try {
      var ok = true;
      break;
    } finally {
      ok = next();
    }
  }
  if (ok) {
    console.log("yes");
  } else {
    console.log("no");
  }
}
f(() => false);
