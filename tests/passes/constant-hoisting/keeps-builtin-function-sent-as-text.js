// A function with no free variable still works when it is rebuilt from its text.
export const cell = function (x) {
  return Math.floor(x / 8);
};
console.log(new Function(`return ${cell}`)()(20));
