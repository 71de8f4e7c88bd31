const readers = new Map([["a", new Set([1, 2])]]);
export function show(name) {
  var t = readers.get(name);
  if (t) {
    for (const reader of t) {
      console.log(reader);
    }
  }
}
show("a");
show("b");
