function square(x) {
  return x * x;
}
function sum(n, term) {
  var x;
  var i = n - 1;
  return n > 0 ? (term, x = i, x * x) + sum(i, term) : 0;
}
export function f(n) {
  return sum(n, square);
}
console.log(sum(4, square));
