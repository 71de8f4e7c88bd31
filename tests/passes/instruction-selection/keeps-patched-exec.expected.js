RegExp.prototype.exec = function () {
  console.log(this.sticky);
  return null;
};
const WORD = /^a/;
export const f = function (text) {
  return WORD.test(text);
};
f("a");
