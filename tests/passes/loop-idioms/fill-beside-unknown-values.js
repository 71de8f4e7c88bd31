// A typed array converts what is stored under a number, and a list of numbers shares no memory with it.
// with: heap-analysis let-to-var
// new: .fill(0)
const table = new Uint8Array([1, 2, 3]);
export function put(at, value) {
  table[at & 1] = value;
  var before = table[0], all = table, left = all.length;
  while (--left >= 0) all[left] = 0;
  return before + table[2];
}
console.log(put(0, { valueOf: () => 7 }), put(0, "9"));
