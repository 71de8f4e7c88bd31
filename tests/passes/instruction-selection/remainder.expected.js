export const hourOf = (hours) => {
  var t;
  return t = +hours, t >>> 0 === t ? t - (t / 24 >>> 0) * 24 : t % 24;
};
console.log([49, -0, -25, -24, 1.5, 4294967295, 2 ** 40, 0 / 0].map((hours) => `${hourOf(hours)} ${1 / hourOf(hours)}`).join());
