// `Boolean` becomes two negations.
// gone: Boolean
export function f(x) {
  return Boolean(x);
}
console.log(f(""), f("a"));
