// The inner loop's local is not promoted again by the outer loop.
// with: let-to-var
// gone: seed * 75
let seed = 1;
export const f = () => {
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) seed = (seed * 75) & 0xffff;
  }
};
f();
console.log(seed);
