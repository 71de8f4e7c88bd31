function sumOfSquares(n) {
  var i = 0;
  var sum = 0;
  for (var j = 0; i < n; i++) {
    {
      var item = i * i;
      {
        sum += item;
      }
      j++;
    }
  }
  return sum;
}
console.log(sumOfSquares(5), sumOfSquares(0));
export {};
