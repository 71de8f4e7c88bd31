export function f(n, w, next) {
  var sum = 0;
  for (var i = 0; i < n; i++) {
    sum += i & w * 4 - 1;
    w = next;
  }
  return sum;
}
console.log(f(3, 1, {
  valueOf() {
    console.log("valueOf");
    return 2;
  }
}));
