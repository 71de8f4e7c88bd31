// A variable has the number of what was stored in it.
// gone: ((x | 0) * 3 + 1) * 5
export function f(x) {
  x = +x;
  var row = (x | 0) * 3 + 1;
  console.log(row, (row * 5) % 7);
  return (((x | 0) * 3 + 1) * 5) % 7;
}
console.log(f(4));
