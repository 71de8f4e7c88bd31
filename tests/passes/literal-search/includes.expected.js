export function f(next) {
  var t;
  return t = next(), t === "if" || t === "for";
}
console.log(f(() => (console.log("ran"), "for")), f(() => "do"));
