const table = new Uint8Array([1, 2, 3]);
export function put(at, value) {
  table[at & 1] = value;
  var before = table[0];
  var all = table;
  var left = all.length;
  all.fill(0);
  left = -1;
  return before + table[2];
}
console.log(put(0, {
  valueOf: () => 7
}), put(0, "9"));
