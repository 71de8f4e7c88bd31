export function f(test) {
  for (let bits = 0; bits < 8; bits++) {
    label1: {
      label2: {
        label3: {
          label4: {
            if (!test(bits, 1)) break label4;
            if (!test(bits, 2)) break label3;
          }
          if (!test(bits, 4)) break label2;
        }
        {
          const shown = () => bits;
          console.log("yes", shown());
        }
        break label1;
      }
      console.log("no", bits);
    }
  }
}
f((bits, mask) => (console.log(mask), bits & mask));
