export function f(n) {
  var a = 1;
  var b = 2;
  while (n--) {
    console.log(a, b);
    var c = n * 10;
    console.log(c);
  }
}
f(2);
