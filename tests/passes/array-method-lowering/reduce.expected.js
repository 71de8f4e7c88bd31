export function f(a, b) {
  var t = [a, b, 3];
  var t_1 = 0;
  var t_2 = t.length;
  for (var i = 0; i < t_2; i++) {
    t_1 = t_1 + t[i];
  }
  return t_1;
}
console.log(f(1, 2), f("1", 2));
