// With the `m` flag, `^` matches after any line break.
// with: --tune=quickjs
const WORD = /^a/m;
export const f = function (text) {
  return WORD.test(text);
};
console.log(f("b\na"));
