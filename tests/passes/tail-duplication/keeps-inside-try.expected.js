export function f(ok) {
  var n = 0;
  label1: {
    try {
      if (ok) {
        n = 1;
        break label1;
      }
    } finally {
      n += 10;
    }
  }
  return n;
}
console.log(f(true));
