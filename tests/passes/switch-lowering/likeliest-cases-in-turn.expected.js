export function run(op, n) {
  label1: {
    label2: {
      label3: {
        label4: {
          label5: {
            label6: {
              label7: {
                label8: {
                  var op_1 = op;
                  if (op_1 === 0) break label8;
                  if (op_1 === 1) break label7;
                  if (op_1 === 2) break label6;
                  if (op_1 === 3) break label5;
                  if (op_1 === 4) break label4;
                  if (op_1 === 5) break label3;
                  break label2;
                }
                return n + 1;
              }
              n *= 2;
            }
            return n - 1;
          }
          break label1;
        }
        return -n;
      }
      return n * n;
    }
    return 0;
  }
  return n;
}
let sum = 0;
for (let i = 0; i < 600; i++) {
  sum += run(i % 20 ? 0 : i / 20 % 7, i);
}
console.log(sum, run("0", 5), run(-0, 5));
