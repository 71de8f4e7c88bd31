// The result is an array of three, which each caller takes apart with a pattern.
// with: heap-analysis let-to-var
// gone: return [
function euclid(a, b) {
  if (b === 0) return [a, 1, 0];
  var divisor, x, y;
  [divisor, x, y] = euclid(b, a % b);
  return [divisor, y, x - Math.floor(a / b) * y];
}
const [divisor, x, y] = euclid(240, 46);
console.log(divisor, x, y);
