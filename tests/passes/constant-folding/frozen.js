// A frozen object that stays in the file is as good as its values.
// with: heap-analysis dead-code-elimination
// gone: limits.most
const limits = Object.freeze({ least: 1, most: 9 });
export const clamp = (n) => Math.min(n, limits.most);
console.log(clamp(12));
