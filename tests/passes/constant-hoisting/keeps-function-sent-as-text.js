// A function with no free variable still works when it is rebuilt from its text.
export const f = function (text) {
  return /a/.test(text);
};
console.log(new Function(`return ${f}`)()("a"));
