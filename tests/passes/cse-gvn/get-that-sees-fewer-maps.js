// Only the empty map reaches the `get`, and that says nothing of the maps that are tested.
// with: heap-analysis
// gone: .has(
const empty = new Map(), full = new Map([[0, 1]]);
function look(map, key, wanted) {
  if (key > 100) look(map, key - 1, wanted);
  return map.has(key) ? (wanted ? map.get(key) : "there") : "missing";
}
const key = Number(globalThis.key ?? 0);
console.log(look(key ? null : empty, key, true), look(full, key, false));
