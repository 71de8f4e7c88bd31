// The first `^` negates a class, and the second is in one.
// with: --tune=quickjs
const WORD = /[^b]|[\]^]/;
export const f = function (text) {
  return WORD.test(text);
};
console.log(f("ba"));
