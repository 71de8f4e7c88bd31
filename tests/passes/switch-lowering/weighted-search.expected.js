export function kind(code) {
  {
    label1: {
      label2: {
        label3: {
          label4: {
            var code_1 = code;
            if (typeof code_1 === "number") {
              if (code_1 === 126) break label2;
              if (code_1 < 91) {
                if (code_1 < 39) {
                  if (code_1 < 33) {
                    if (code_1 === 10) break label4;
                  } else if (code_1 < 36) {
                    if (code_1 === 33) break label4;
                    if (code_1 === 35) break label4;
                  } else {
                    if (code_1 === 36) break label4;
                    if (code_1 === 37) break label4;
                    if (code_1 === 38) break label4;
                  }
                }
              } else if (code_1 < 94) {
                if (code_1 === 91) break label3;
                if (code_1 === 92) break label3;
                if (code_1 === 93) break label3;
              } else if (code_1 < 123) {} else {
                if (code_1 === 123) break label3;
                if (code_1 === 125) break label3;
              }
            }
            break label1;
          }
          return "mark";
        }
        return "bracket";
      }
      return "tilde";
    }
    return "text";
  }
}
let kinds = "";
for (let i = 0; i < 300; i++) {
  kinds += kind(i % 2 ? 126 : 60 + i % 30)[1];
}
console.log(kinds, [10, 38, 39, 91.5, 93, 125, 127, "10", NaN].map(kind).join());
