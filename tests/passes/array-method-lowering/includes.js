// `includes` becomes comparisons, and its argument runs once.
// gone: includes(
export function f(next) {
  return ["if", "for"].includes(next());
}
console.log(
  f(() => (console.log("ran"), "for")),
  f(() => "do"),
);
