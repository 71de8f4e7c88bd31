function length(given) {
  var given_1, t, x, t_1, y;
  given_1 = given, t = given_1.x, x = t, t_1 = given_1.y, y = t_1;
  return x * x + y * y;
}
export function f(a, b) {
  return length({ x: a, y: b });
}
console.log(f(3, 4));
