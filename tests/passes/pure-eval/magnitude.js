// Both zeros give 0.
// with: --tune=quickjs
// gone: Math.abs
export const size = (x) => Math.abs(+x);
console.log([-2, 2.5, -0, 0, NaN].map((x) => `${size(x)} ${1 / size(x)}`).join());
