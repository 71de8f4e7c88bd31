function copyOf(list) {
  var size = list.length;
  var i = 0;
  var copy = list.slice();
  i = size;
  return copy;
}
console.log(copyOf([1, 2, 3]).join(), copyOf([4]).join());
export {};
