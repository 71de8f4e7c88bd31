const WORD = /^a/m;
export const f = function (text) {
  return WORD.test(text);
};
console.log(f("b\na"));
