// One element is added on each trip.
// with: heap-analysis let-to-var --tune=jitless
// new: new Array(size)
function doubled(list) {
  var size = list.length;
  var out = [];
  for (var i = 0; i < size; i++) out[out.length] = list[i] * 2;
  return out;
}
console.log(doubled([1, 2, 3]).join());
