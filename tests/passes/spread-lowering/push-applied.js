// A transpiler's form of `push(...more)`.
// with: heap-analysis let-to-var --tune=hermes
// gone: .apply(
function gather(lists) {
  var all = [];
  for (var i = 0; i < lists.length; i++) all.push.apply(all, lists[i]);
  return all;
}
console.log(gather([[1, 2], [], [3]]).join());
