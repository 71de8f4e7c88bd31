// A short constant length needs no test.
// with: heap-analysis let-to-var --tune=quickjs
// new: squares = new Array(8).fill();
export function square(n) {
  const squares = new Array(8);
  for (let i = 7; i > 0; i -= 3) squares[i | 0] = i * i;
  return squares[n & 7] ?? -1;
}
console.log(square(7), square(4), square(0));
