export function f(big, size, k) {
  var n;
  if (big) {
    console.log("big");
    64;
    return 64 * k;
  } else {
    size;
    return size * k;
  }
  return n * k;
}
console.log(f(true, 1, 2), f(false, 1, 2));
