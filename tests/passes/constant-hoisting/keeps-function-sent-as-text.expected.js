export const f = function (text) {
  return /a/.test(text);
};
console.log(new Function(`return ${f}`)()("a"));
