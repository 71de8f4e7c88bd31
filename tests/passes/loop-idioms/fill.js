// A table is cleared from its end.
// with: heap-analysis let-to-var
// new: .fill(7)
function clear(table) {
  var left = table.length;
  while (--left >= 0) table[left] = 7;
  return left;
}
const table = new Uint8Array(4);
console.log(clear(table), table[0], table[3]);
