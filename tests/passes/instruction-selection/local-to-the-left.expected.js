export function f(list, key) {
  var total = 0;
  for (var i = 0; i < list.length; i++) {
    if (key === list[i]) {
      total = total + i;
    }
  }
  return total;
}
console.log(f([4, 5, 4], 4));
