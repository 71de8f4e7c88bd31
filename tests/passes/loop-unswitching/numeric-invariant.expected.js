export function f(n, w) {
  var sum = 0;
  var i = 0;
  if (typeof w === "number") {
    for (var t = w * 4 - 1; i < n; i++) {
      sum += i & t;
    }
  } else {
    for (; i < n; i++) {
      sum += i & w * 4 - 1;
    }
  }
  return sum;
}
console.log(f(9, 2), f(2, {
  valueOf() {
    console.log("valueOf");
    return 2;
  }
}));
