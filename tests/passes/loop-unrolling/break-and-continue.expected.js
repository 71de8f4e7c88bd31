export function f(skip, stop) {
  var k = 6;
  label1: {
    label2: {
      if (k === skip) break label2;
      if (k === stop) break label1;
      console.log(k);
    }
    k = 4;
    label2: {
      if (k === skip) break label2;
      if (k === stop) break label1;
      console.log(k);
    }
    k = 2;
    label2: {
      if (k === skip) break label2;
      if (k === stop) break label1;
      console.log(k);
    }
    k = 0;
  }
  return k;
}
console.log(f(6, 2), f(0, 0));
