// No one type is usual.
// with: profile
export function weigh(key) {
  if (typeof key === "boolean") return 1;
  if (typeof key === "number") return key;
  if (typeof key === "string") return key.length;
  return 0;
}
let sum = 0;
for (let i = 0; i < 300; i++) sum += weigh(i % 2 ? "key" : i);
console.log(sum);
