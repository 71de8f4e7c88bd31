var x;
export function f(next) {
  var x;
  return x = next(), x * x;
}
console.log((x = (console.log("ran"), 3), x * x));
