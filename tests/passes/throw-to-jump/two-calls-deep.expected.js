export function total(list) {
  var sum = 0;
  for (var i = 0; i < 300; i++) {
    label1: {
      label2: {
        try {
          var text = list[i % list.length];
          var at = 0;
          label3: {
            var code = text.charCodeAt(at);
            if (code < 48 || code > 57) break label2;
            var t = code - 48;
            break label3;
          }
          var t_1 = t * 10;
          var at_1 = 1;
          label3: {
            var code_1 = text.charCodeAt(at_1);
            if (code_1 < 48 || code_1 > 57) break label2;
            var t_2 = code_1 - 48;
            break label3;
          }
          sum += t_1 + t_2;
          break label1;
        } catch {}
      }
      sum--;
    }
  }
  return sum;
}
console.log(total(["12", "x4", "4x"]));
