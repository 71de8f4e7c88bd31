// The variable has changed since its type was taken.
// with: --tune=jitless
export function f(value) {
  var type = typeof value;
  value = [value];
  return type === "string" && value;
}
console.log(f("a").length);
