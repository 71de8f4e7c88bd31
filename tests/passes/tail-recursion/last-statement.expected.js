export function countDown(n, label) {
  for (;;) {
    console.log(n, label);
    if (n > 0) {
      {
        var t = n - 1;
        n = t;
        label = void 0;
        continue;
      }
    }
    return;
  }
}
countDown(2, "start");
