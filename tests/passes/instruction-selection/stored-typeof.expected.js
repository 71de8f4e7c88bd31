export function f(value) {
  var type = typeof value;
  return typeof value === "string" || typeof value === "number";
}
console.log(f("a"), f(1), f(null));
