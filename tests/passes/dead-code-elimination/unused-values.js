// Unused values go from statements and sequences.
// gone: ===
// gone: "idle"
export function f(a, b) {
  a === b;
  return ("idle", console.log(a), b);
}
console.log(f(1, 2));
