export function square(n) {
  var squares = new Array(8).fill();
  for (var i = 7; i > 0; i -= 3) {
    squares[i | 0] = i * i;
  }
  return squares[n & 7] ?? -1;
}
console.log(square(7), square(4), square(0));
