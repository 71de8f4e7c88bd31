export function f(n, x) {
  var sum = 0;
  for (var i = 0; i < n; i++) {
    sum += i & w * 4 - 1;
  }
  let w = x;
  return sum;
}
console.log(f(0, 1));
