export function f(a, b) {
  var copy = a;
  a = b * 2;
  return [copy, a];
}
console.log(f(1, 2));
