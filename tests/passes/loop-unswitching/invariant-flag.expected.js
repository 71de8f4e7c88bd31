export function f(list, squared) {
  var sum = 0;
  var i = 0;
  if (squared) {
    for (; i < list.length; i++) {
      var x = list[i];
      x *= x;
      sum += x;
    }
  } else {
    for (; i < list.length; i++) {
      x = list[i];
      sum += x;
    }
  }
  return sum;
}
console.log(f([2, 3], true), f([2, 3], false));
