export function f(x, more) {
  var ok = true;
  label1: {
    label2: {
      label3: {
        {
          label4: {
            if (x < 0) {
              ok = false;
              break label3;
            } else if (x > 9) {
              ok = false;
              break label3;
            } else {
              break label4;
            }
          }
          if (!more(x)) break label3;
        }
        if (!(x === 7)) break label2;
      }
      console.log("outside");
      break label1;
    }
    console.log("inside");
  }
}
for (const x of [-1, 4, 5, 7, 10]) {
  f(x, (x) => (console.log(x), x & 1));
}
