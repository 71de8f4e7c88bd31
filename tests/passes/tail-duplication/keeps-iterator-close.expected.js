export function f(items, show) {
  label1: {
    for (const item of items) {
      var n = item;
      break label1;
    }
  }
  return show(n);
}
f((function* () {
  try {
    yield 1;
  } finally {
    console.log("closed");
  }
})(), console.log);
