// Every trip calls code that reads the variable.
// with: let-to-var
let seed = 1;
export const f = function (report) {
  for (let i = 0; i < 2; i++) {
    seed = (seed * 75) & 0xffff;
    report();
  }
};
f(() => console.log(seed));
