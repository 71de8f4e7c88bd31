export const size = (x) => {
  var t;
  return t = +x, t > 0 ? t : 0 - t;
};
console.log([-2, 2.5, -0, 0, NaN].map((x) => `${size(x)} ${1 / size(x)}`).join());
