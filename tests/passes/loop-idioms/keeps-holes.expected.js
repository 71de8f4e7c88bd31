function copyOf(list) {
  var size = list.length;
  var copy = new Array(size);
  for (var i = 0; i < size; i++) {
    copy[i] = list[i];
  }
  return copy;
}
console.log(1 in copyOf([1, , 3]));
export {};
