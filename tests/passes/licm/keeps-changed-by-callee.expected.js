let w = 1;
export const f = function (n, run) {
  while (n--) {
    console.log(w * 3);
    run();
  }
};
f(2, () => w++);
