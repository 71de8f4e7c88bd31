export function f(n) {
  const byte = n & 255;
  return [byte >> 2, byte / 3 | 0];
}
console.log(f(-1), f(7));
