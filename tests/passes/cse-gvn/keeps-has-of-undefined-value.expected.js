export function describe(key) {
  const known = new Map();
  known.set(1, void 0);
  return known.has(key) ? known.get(key) : "missing";
}
console.log(describe(1), describe(2));
