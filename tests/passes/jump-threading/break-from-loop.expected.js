export function f(list) {
  var found = false;
  var i = 0;
  label1: {
    label2: {
      label3: {
        for (; i < list.length; i++) {
          if (list[i] < 0) {
            found = true;
            break label3;
          }
        }
        if (!found) break label2;
      }
      console.log("found");
      break label1;
    }
    console.log("none");
  }
}
f([1, -1]);
f([1]);
