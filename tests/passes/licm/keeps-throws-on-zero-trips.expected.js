export function f(n, zero) {
  var d = zero ? 0n : 1n;
  while (n--) {
    console.log(5n / d);
  }
  return "done";
}
console.log(f(0, true));
