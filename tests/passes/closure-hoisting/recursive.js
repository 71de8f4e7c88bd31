// A recursive inner function passes the captured value on.
// with: dead-code-elimination
// gone: power(n - 1)
function raise(base, exponent) {
  function power(n) {
    return n ? base * power(n - 1) : 1;
  }
  return power(exponent);
}
console.log(raise(2, 5), raise(3, 2));
