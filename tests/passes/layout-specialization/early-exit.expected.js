function leading(list) {
  var size = list.length;
  var out = [];
  for (var i = 0; i < size; i++) {
    if (list[i] < 0) break;
    out[i] = list[i] * 2;
  }
  return out;
}
console.log(leading([1, 2, -1, 4]).join(), leading([-1]).length);
export {};
