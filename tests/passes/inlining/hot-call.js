// A call outside any loop is inlined with the larger limit if it is hot, and one that never ran is left.
// with: profile
// gone: mix(a, 1)
export function mix(a, b) {
  return (a * 31 + b) % 1009 + (a * 17 - b) % 101 + (a ^ b) * 3 + (a >> 2) * (b << 1);
}
export const hot = (a) => { return mix(a, 1); };
export const cold = (list) => { for (const a of list) console.log(mix(a, 2)); };
let sum = 0;
for (let i = 0; i < 300; i++) sum += hot(i);
console.log(sum);
