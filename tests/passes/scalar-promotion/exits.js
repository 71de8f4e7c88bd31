// The variable is stored before a `return`, a `throw` and a `yield`.
// with: let-to-var
// gone: seed * 75
let seed = 1;
export const f = function* (stop, fail) {
  for (let i = 0; i < 9; i++) {
    seed = (seed * 75) & 0xffff;
    if (i === 1) yield;
    if (i === stop) return;
    if (i === fail) throw new RangeError();
  }
};
for (const step of f(3, -1)) console.log(seed);
console.log(seed);
try {
  [...f(-1, 4)];
} catch (error) {
  console.log(error.name);
}
console.log(seed);
