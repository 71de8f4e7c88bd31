// A global pattern goes on from its last match.
// with: --tune=quickjs
const WORD = /^a/g;
export const f = function (text) {
  return WORD.test(text);
};
console.log(f("a"), f("a"));
