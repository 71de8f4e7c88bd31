export function f(x) {
  const byte = x & 255;
  const n = +x;
  return [byte, n, byte, byte, byte];
}
console.log(f(-1.5));
