// The profile saw only strings, so a copy for them loses its tests.
// with: profile propagation ts-typeof-elimination constant-folding control-flow-simplification
// new: weigh(key) { if (typeof key === "string") return key.length;
export function weigh(key) {
  if (typeof key === "number") return key;
  if (typeof key === "boolean") return 1;
  if (typeof key === "string") return key.length;
  return 0;
}
let sum = 0;
for (let i = 0; i < 300; i++) sum += weigh("key" + i);
console.log(sum);
