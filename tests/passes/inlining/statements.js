// A body with a loop and early returns becomes a block.
// with: dead-code-elimination
// gone: find
function find(list, x) {
  for (var i = 0; i < list.length; i++) if (list[i] === x) return i;
  return -1;
}
export function f(names, key) {
  return find(names, key) + 1;
}
console.log(f(["a", "b"], "b"), f([], "c"));
