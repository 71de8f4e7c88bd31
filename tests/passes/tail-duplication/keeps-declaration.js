// In an arm, the declaration would be out of reach.
export function f(big, size) {
  var n;
  if (big) n = 64;
  else n = size;
  const twice = n * 2;
  return () => twice;
}
console.log(f(true, 1)(), f(false, 1)());
