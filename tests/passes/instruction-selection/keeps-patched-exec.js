// The file replaces `exec`, which sees the flags.
// with: --tune=quickjs
RegExp.prototype.exec = function () {
  console.log(this.sticky);
  return null;
};
const WORD = /^a/;
export const f = function (text) {
  return WORD.test(text);
};
f("a");
