export function f(x) {
  var ok = true;
  label1: {
    label2: {
      label3: {
        if (x < 0) {
          ok = false;
          break label2;
        } else if (x > 9) {
          ok = false;
          break label2;
        } else {
          break label3;
        }
      }
      console.log("inside");
      break label1;
    }
    console.log("outside");
  }
}
f(-1);
f(5);
f(10);
