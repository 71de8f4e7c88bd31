export function f(a, b) {
  var a_1, b_1, t;
  return a_1 = a, b_1 = b, t = a_1, t;
}
console.log(f(2, 3));
