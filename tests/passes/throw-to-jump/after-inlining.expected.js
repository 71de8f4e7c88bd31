export function f(list) {
  for (var i = 0; i < list.length; i++) {
    label1: {
      label2: {
        try {
          var x = list[i];
          label3: {
            if (x < 0) break label2;
            var value = x;
            break label3;
          }
          console.log(value);
          break label1;
        } catch {}
      }
      console.log("skipped");
    }
  }
}
f([1, -1]);
