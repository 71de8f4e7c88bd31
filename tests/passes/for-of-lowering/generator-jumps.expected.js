function* upTo(last) {
  for (let i = 0;; i++) {
    if (i > last) return "unseen";
    yield i;
    console.log("resumed", i);
  }
}
export function f(last, stop) {
  var last_1 = last;
  label1: {
    for (let i = 0;; i++) {
      if (i > last_1) {
        ("unseen");
        break label1;
      }
      {
        var item = i;
        label2: {
          const k = item;
          if (k === 0) break label2;
          if (k === stop) break label1;
          console.log(k);
        }
      }
      console.log("resumed", i);
    }
  }
  console.log("done");
}
f(1, 5);
f(5, 2);
