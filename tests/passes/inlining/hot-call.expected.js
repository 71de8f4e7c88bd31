var a, b;
export function mix(a, b) {
  return (a * 31 + b) % 1009 + (a * 17 - b) % 101 + (a ^ b) * 3 + (a >> 2) * (b << 1);
}
export const hot = (a) => {
  var a_1, b;
  return a_1 = a, b = 1, (a_1 * 31 + b) % 1009 + (a_1 * 17 - b) % 101 + (a_1 ^ b) * 3 + (a_1 >> 2) * (b << 1);
};
export const cold = (list) => {
  for (const a of list) {
    console.log(mix(a, 2));
  }
};
let sum = 0;
for (let i = 0; i < 300; i++) {
  sum += (a = i, b = 1, (a * 31 + b) % 1009 + (a * 17 - b) % 101 + (a ^ b) * 3 + (a >> 2) * (b << 1));
}
console.log(sum);
