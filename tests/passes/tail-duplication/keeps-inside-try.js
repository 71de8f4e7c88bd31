// In the `try`, the value would be read before the `finally` changes it.
export function f(ok) {
  var n = 0;
  done: {
    try {
      if (ok) {
        n = 1;
        break done;
      }
    } finally {
      n += 10;
    }
  }
  return n;
}
console.log(f(true));
