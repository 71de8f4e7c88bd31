export function f(n) {
  for (;;) {
    var t = n < 9;
    if (t) {
      var n_1 = n;
      label1: {
        for (; n_1; n_1 >>= 1) {
          if (n_1 & 1) {
            var t_1 = true;
            break label1;
          }
        }
        t_1 = false;
        break label1;
      }
      t = t_1;
    }
    if (!t) break;
    console.log(n--);
  }
}
f(2);
f(9);
