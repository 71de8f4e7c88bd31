// The cold code stores to a variable that is read after it.
// with: profile
export const read = (list, at) => {
  var value = list[at];
  if (value === undefined) {
    var width = String(list.length).length + 2, near = Math.min(at, list.length - 1);
    console.log("no item".padEnd(width * 4), String(at).padStart(width), "of", list.length, "near", list[near], limit);
    console.log(list.slice(Math.max(0, near - 2), near + 2).join(", "), list.indexOf(value), typeof list[0]);
    value = near;
  }
  return value;
};
let limit = 300, sum = 0;
for (let i = 0; i < limit; i++) sum += read([1, 2, 3], i % 3);
// The profile never sees a miss.
console.log(sum, globalThis.training || read([1, 2, 3], 9));
