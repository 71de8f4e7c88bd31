// In the loop, the value would be worked out before the iterator closes.
export function f(items, show) {
  var n;
  done: {
    for (const item of items) {
      n = item;
      break done;
    }
  }
  return show(n);
}
f(
  (function* () {
    try {
      yield 1;
    } finally {
      console.log("closed");
    }
  })(),
  console.log,
);
