const limits = Object.freeze({ least: 1, most: 9 });
export const clamp = (n) => Math.min(n, (limits.most, 9));
console.log(clamp(12));
