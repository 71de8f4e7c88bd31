Object.freeze({ least: 1, most: 9 });
export const clamp = (n) => Math.min(n, 9);
console.log(clamp(12));
