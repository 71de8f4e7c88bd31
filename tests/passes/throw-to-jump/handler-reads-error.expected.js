function half(n) {
  if (n % 2) throw new RangeError("odd");
  return n / 2;
}
export function total(count) {
  var sum = 0;
  for (var i = 0; i < count; i++) {
    label1: {
      label2: {
        try {
          label3: {
            if (i % 2) {
              var error = new RangeError("odd");
              break label2;
            }
            var t = i / 2;
            break label3;
          }
          sum += t;
          break label1;
        } catch (error_1) {
          error = error_1;
        }
      }
      sum -= error.message.length;
    }
  }
  return sum;
}
console.log(total(300));
