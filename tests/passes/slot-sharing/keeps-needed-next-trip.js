// The next trip reads what this one seems to have finished with.
export function f(n) {
  var a = 1,
    b = 2;
  while (n--) {
    console.log(a, b);
    var c = n * 10;
    console.log(c);
  }
}
f(2);
