export function f(a, b) {
  var list = [a, b, 3];
  var result = 0;
  var n = list.length;
  for (var i = 0; i < n; i++) {
    result = result + list[i];
  }
  return result;
}
console.log(f(1, 2), f("1", 2));
