export function read(list, at) {
  if (list[at] === void 0) {
    var width = String(list.length).length + 2;
    var near = Math.min(at, list.length - 1);
    console.log("no item".padEnd(width * 4), String(at).padStart(width), "of", list.length, "near", list[near], limit);
    console.log(list.slice(Math.max(0, near - 2), near + 2).join(", "), Array.from(arguments).length, typeof list[0]);
    return 0;
  }
  return list[at];
}
let limit = 300;
let sum = 0;
for (let i = 0; i < limit; i++) {
  sum += read([1, 2, 3], i % 3);
}
console.log(sum, globalThis.training || read([1, 2, 3], 9));
