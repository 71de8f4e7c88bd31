export function f(x) {
  var list = [x];
  for (var i = 0; i < list.length; i++) {
    if (i < 2) {
      list.push(i);
    }
  }
  return list;
}
console.log(f(9));
