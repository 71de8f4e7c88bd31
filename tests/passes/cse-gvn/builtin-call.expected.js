export function f(a) {
  var t;
  const n = +a;
  return (t = Math.sqrt(n)) + t;
}
console.log(f(9));
