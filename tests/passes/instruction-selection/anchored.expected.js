const NUMBER = /^\d+|^[|(]/y;
export const f = function (text) {
  var t;
  return (t = NUMBER.exec(text)) && (NUMBER.lastIndex = 0, t);
};
console.log(f("12a"), f("34"), f("a5"), f("|"));
