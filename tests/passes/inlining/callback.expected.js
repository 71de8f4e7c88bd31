function square(x) {
  return x * x;
}
function sum(n, term) {
  var i = n - 1;
  return n > 0 ? (term, i * i) + sum(i, term) : 0;
}
export function f(n) {
  return sum(n, square);
}
console.log(sum(4, square));
