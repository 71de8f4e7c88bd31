export function f(next) {
  var t;
  return t = next(), Array.prototype.includes.length, t === "if" || t === "for";
}
console.log(f(() => (console.log("ran"), "for")), f(() => "do"));
