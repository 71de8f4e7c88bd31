function clear(table) {
  var left = table.length;
  table.fill(7);
  left = -1;
  return left;
}
var table = new Uint8Array(4);
console.log(clear(table), table[0], table[3]);
export {};
