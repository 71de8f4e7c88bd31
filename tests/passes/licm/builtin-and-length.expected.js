export function f(a, b) {
  var text = `${a}`;
  var n = +b;
  var sum = 0;
  var i = 0;
  var t = Math.sqrt(n);
  for (var t_1 = text.length; i < t_1; i++) {
    sum += i * t;
  }
  return sum;
}
console.log(f("abc", 4));
