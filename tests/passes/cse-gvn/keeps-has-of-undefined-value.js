// A key can be there with the value `undefined`.
// with: heap-analysis
export function describe(key) {
  const known = new Map();
  known.set(1, undefined);
  return known.has(key) ? known.get(key) : "missing";
}
console.log(describe(1), describe(2));
