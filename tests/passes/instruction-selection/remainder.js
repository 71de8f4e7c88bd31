// Only a whole number that is not negative takes the division.
// with: --tune=hermes heap-analysis
// new: / 24 >>> 0
export const hourOf = (hours) => +hours % 24;
console.log([49, -0, -25, -24, 1.5, 4294967295, 2 ** 40, NaN].map((hours) => `${hourOf(hours)} ${1 / hourOf(hours)}`).join());
