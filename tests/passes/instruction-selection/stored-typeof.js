// A test of a type is one instruction, and needs no string.
// with: --tune=jitless
// new: typeof value === "string" || typeof value === "number"
export function f(value) {
  var type = typeof value;
  return type === "string" || type === "number";
}
console.log(f("a"), f(1), f(null));
