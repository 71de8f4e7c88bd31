const WORD = /[^b]|[\]^]/;
export const f = function (text) {
  return WORD.test(text);
};
console.log(f("ba"));
