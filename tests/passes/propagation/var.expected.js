export function f(n) {
  var size = 8;
  return n * 8;
}
console.log(f(2));
