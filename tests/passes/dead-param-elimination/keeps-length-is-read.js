// The function's `length` is read.
function f(unused, x) {
  return x;
}
console.log(f(1, 2), f.length);
