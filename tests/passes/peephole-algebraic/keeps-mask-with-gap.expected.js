export function f(x) {
  const low = x & 3;
  return low & 6;
}
console.log(f(3));
