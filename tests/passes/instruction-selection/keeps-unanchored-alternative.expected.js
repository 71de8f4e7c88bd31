const WORD = /^a|b/;
export const f = function (text) {
  return WORD.test(text);
};
console.log(f("cb"));
