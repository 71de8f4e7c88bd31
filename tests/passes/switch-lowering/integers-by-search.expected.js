export function f(key) {
  {
    label1: {
      label2: {
        label3: {
          label4: {
            label5: {
              label6: {
                label7: {
                  label8: {
                    label9: {
                      label10: {
                        label11: {
                          label12: {
                            var key_1 = key;
                            if (typeof key_1 === "number") {
                              if (key_1 < 500) {
                                if (key_1 < 200) {
                                  if (key_1 === 0) break label12;
                                  if (key_1 === 100) break label11;
                                } else {
                                  if (key_1 === 200) break label10;
                                  if (key_1 === 300) break label9;
                                  if (key_1 === 400) break label8;
                                }
                              } else if (key_1 < 800) {
                                if (key_1 === 500) break label7;
                                if (key_1 === 600) break label6;
                                if (key_1 === 700) break label5;
                              } else {
                                if (key_1 === 800) break label4;
                                if (key_1 === 900) break label3;
                                if (key_1 === 1000) break label2;
                              }
                            }
                            break label1;
                          }
                          console.log("falls");
                        }
                        return 1;
                      }
                      return 2;
                    }
                    return 3;
                  }
                  return 4;
                }
                return 5;
              }
              return 6;
            }
            return 7;
          }
          return 8;
        }
        return 9;
      }
      return 10;
    }
    return "none";
  }
}
console.log(f(-0), f(700), f(150), f("100"), f(NaN), f({
  valueOf() {
    console.log("valueOf");
    return 2;
  }
}));
