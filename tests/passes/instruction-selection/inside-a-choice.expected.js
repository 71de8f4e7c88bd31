export function count(codes) {
  let letters = 0;
  let code;
  for (let i = 0; i < codes.length; i++) {
    label1: {
      code = codes[i];
      label2: {
        label3: {
          if (!(code < 65)) break label3;
          if (!(code === 36)) break label1;
          break label2;
        }
        label3: {
          if (code < 91) break label3;
          if (!(code === 95)) break label1;
        }
      }
      letters++;
    }
  }
  return letters;
}
console.log(count([36, 48, 65, 92, 95, 0 / 0]));
