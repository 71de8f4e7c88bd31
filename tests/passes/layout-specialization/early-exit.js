// A loop that may end early stores at its counter, but its array is not made with a length.
// with: heap-analysis let-to-var --tune=jitless
// new: out = []; for (var i = 0; i < size; i++) { if (list[i] < 0) break; out[i] =
function leading(list) {
  var size = list.length;
  var out = [];
  for (var i = 0; i < size; i++) {
    if (list[i] < 0) break;
    out[out.length] = list[i] * 2;
  }
  return out;
}
console.log(leading([1, 2, -1, 4]).join(), leading([-1]).length);
