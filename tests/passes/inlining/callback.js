// A parameter that only ever holds one function is inlined where it is called.
// with: heap-analysis
// gone: term(i)
function square(x) {
  return x * x;
}
function sum(n, term) {
  var i = n - 1;
  return n > 0 ? term(i) + sum(i, term) : 0;
}
export function f(n) {
  return sum(n, square);
}
console.log(f(4));
