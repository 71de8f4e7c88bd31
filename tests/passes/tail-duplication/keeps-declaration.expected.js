export function f(big, size) {
  if (big) {
    var n = 64;
  } else {
    n = size;
  }
  const twice = n * 2;
  return () => twice;
}
console.log(f(true, 1)(), f(false, 1)());
