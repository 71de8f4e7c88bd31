// The floor of a quotient that is not negative is an integer operation.
// gone: Math.floor
// new: >> 2
export function f(n) {
  const byte = n & 255;
  return [Math.floor(byte / 4), Math.floor(byte / 3)];
}
console.log(f(-1), f(7));
