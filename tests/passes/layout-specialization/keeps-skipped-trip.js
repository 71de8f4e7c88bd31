// A trip may add nothing.
// with: heap-analysis let-to-var --tune=jitless
function doubled(list) {
  var size = list.length;
  var out = [];
  for (var i = 0; i < size; i++) {
    if (list[i] === 2) continue;
    out[out.length] = list[i] * 2;
  }
  return out;
}
console.log(doubled([1, 2, 3]).join());
