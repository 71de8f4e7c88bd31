const empty = new Map();
const full = new Map([[0, 1]]);
function look(map, key, wanted) {
  var t;
  if (key > 100) {
    look(map, key - 1, wanted);
  }
  return (t = map.get(key)) !== void 0 ? wanted ? t : "there" : "missing";
}
const key = Number(globalThis.key ?? 0);
console.log(look(key ? null : empty, key, true), look(full, key, false));
export {};
