// An anchored pattern becomes sticky, and each match starts at 0 again.
// with: --tune=quickjs
// new: /y
const NUMBER = /^\d+|^[|(]/;
export const f = function (text) {
  return NUMBER.exec(text);
};
console.log(f("12a"), f("34"), f("a5"), f("|"));
