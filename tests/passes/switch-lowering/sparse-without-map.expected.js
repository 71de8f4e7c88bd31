export function isMark(code) {
  {
    label1: {
      label2: {
        var code_1 = code;
        if (typeof code_1 === "number") {
          if (code_1 < 64) {
            if (code_1 < 35) {
              if (code_1 === 10) break label2;
              if (code_1 === 33) break label2;
            } else {
              if (code_1 === 35) break label2;
              if (code_1 === 42) break label2;
              if (code_1 === 58) break label2;
            }
          } else if (code_1 < 96) {
            if (code_1 === 64) break label2;
            if (code_1 === 91) break label2;
          } else {
            if (code_1 === 96) break label2;
            if (code_1 === 123) break label2;
            if (code_1 === 126) break label2;
          }
        }
        break label1;
      }
      return true;
    }
    return false;
  }
}
console.log([10, 11, 64, 126, "10", 64.5, NaN].map((code) => isMark(code)));
