export function weigh(key) {
  if (typeof key === "string") return key.length;
  if (typeof key === "number") return key;
  if (typeof key === "boolean") return 1;
  return 0;
}
let sum = 0;
for (let i = 0; i < 300; i++) {
  sum += weigh("key" + i);
}
console.log(sum);
