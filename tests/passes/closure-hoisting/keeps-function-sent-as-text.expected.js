export const f = function (a) {
  function twice(x) {
    return x * 2;
  }
  return twice(a) + twice(1);
};
console.log(new Function(`return ${f}`)()(3));
