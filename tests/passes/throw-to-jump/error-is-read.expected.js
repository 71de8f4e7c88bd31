export function f(x, run) {
  try {
    label1: {
      label2: {
        try {
          if (x < 0) {
            var error = "negative";
            break label2;
          }
          run();
          break label1;
        } catch (error_1) {
          error = error_1;
        }
      }
      console.log(error);
    }
  } finally {
    console.log("finally");
  }
}
f(-1);
f(1, () => {
  throw "real";
});
f(1, () => {});
