// A transpiler's copy of an array.
// with: heap-analysis let-to-var
// new: .slice()
function copyOf(list) {
  var size = list.length;
  var copy = new Array(size);
  for (var i = 0; i < size; i++) copy[i] = list[i];
  return copy;
}
console.log(copyOf([1, 2, 3]).join(), copyOf([4]).join());
