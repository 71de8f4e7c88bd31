// One written loop pushes and the next counts up to a saved length.
// with: heap-analysis let-to-var
// gone: .push(
function sumOfSquares(n) {
  var squares = [], i = 0;
  for (; i < n; i++) squares.push(i * i);
  var size = squares.length, sum = 0, j = 0;
  for (; j < size; j++) sum += squares[j];
  return sum;
}
console.log(sumOfSquares(5), sumOfSquares(0));
