export const cell = function (x) {
  return Math.floor(x / 8);
};
console.log(new Function(`return ${cell}`)()(20));
