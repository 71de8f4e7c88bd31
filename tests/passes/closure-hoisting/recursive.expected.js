var power = function (n, base) {
  return n ? base * power(n - 1, base) : 1;
};
function raise(base, exponent) {
  return power(exponent, base);
}
console.log(raise(2, 5), raise(3, 2));
export {};
