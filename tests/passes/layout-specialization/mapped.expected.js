function doubled(list) {
  var size = list.length;
  var i = 0;
  for (var out = new Array(size); i < size; i++) {
    out[i] = list[i] * 2;
  }
  return out;
}
console.log(doubled([1, 2, 3]).join());
export {};
