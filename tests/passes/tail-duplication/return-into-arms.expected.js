export function f(big, size, k) {
  var n;
  if (big) {
    console.log("big");
    void 0;
    return 64 * k;
  } else {
    void 0;
    return size * k;
  }
  return n * k;
}
console.log(f(true, 1, 2), f(false, 1, 2));
