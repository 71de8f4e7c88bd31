var b;
export function mix(a, b) {
  return (a * 31 + b) % 1009 + (a * 17 - b) % 101 + (a ^ b) * 3 + (a >> 2) * (b << 1);
}
export const hot = (a) => {
  var b;
  return b = 1, (a * 31 + b) % 1009 + (a * 17 - b) % 101 + (a ^ b) * 3 + (a >> 2) * (b << 1);
};
export const cold = (list) => {
  for (const a of list) {
    console.log(mix(a, 2));
  }
};
let sum = 0;
for (let i = 0; i < 300; i++) {
  sum += (b = 1, (i * 31 + b) % 1009 + (i * 17 - b) % 101 + (i ^ b) * 3 + (i >> 2) * (b << 1));
}
console.log(sum);
