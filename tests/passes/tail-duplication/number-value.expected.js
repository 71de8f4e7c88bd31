export function width(value) {
  if (!(typeof value === "number")) {
    if (value == null) return 0;
    if (typeof value === "string") return value.length;
    if (typeof value === "boolean") return 5;
  }
  return value < 10 ? 1 : 2;
}
let sum = 0;
for (let i = 0; i < 300; i++) {
  sum += width(i);
}
console.log(sum, globalThis.training || [null, "abc", true].map(width).join());
