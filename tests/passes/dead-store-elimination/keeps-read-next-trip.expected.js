export function f(n) {
  while (n--) {
    console.log(last);
    var last = n;
  }
}
f(2);
