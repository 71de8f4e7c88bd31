export function f(x) {
  var t;
  x = +x;
  var row = (x | 0) * 3 + 1;
  console.log(row, t = row * 5 % 7);
  return t;
}
console.log(f(4));
