// Other code reads the flags.
// with: --tune=quickjs
const WORD = /^a/;
export const f = function (text) {
  return WORD.test(text);
};
console.log(f("a"), WORD.sticky);
