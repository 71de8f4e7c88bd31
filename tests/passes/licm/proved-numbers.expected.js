export function f(n, a, b) {
  var w = +a;
  var h = +b;
  var sum = 0;
  var i = 0;
  for (var t = w * h + 1; i < n; i++) {
    sum += i * t;
  }
  return sum;
}
console.log(f(3, 2, 4), f(0, 2, 4));
