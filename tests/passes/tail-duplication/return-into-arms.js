// A `return` is copied to the stores of its value, which then go.
// with: propagation dead-store-elimination
// new: return 64 * k
export function f(big, size, k) {
  var n;
  if (big) {
    console.log("big");
    n = 64;
  } else n = size;
  return n * k;
}
console.log(f(true, 1, 2), f(false, 1, 2));
