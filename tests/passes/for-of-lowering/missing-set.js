// No empty array is made for a set that is missing.
// with: heap-analysis
// gone: ?? []
const readers = new Map([["a", new Set([1, 2])]]);
export function show(name) {
  for (const reader of readers.get(name) ?? []) console.log(reader);
}
show("a");
show("b");
