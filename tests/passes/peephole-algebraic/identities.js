// Operators that change nothing on the proved type go.
// gone: | 0
// gone: * 1
// gone: >>> 0
// gone: & 511
// gone: ~~
export function f(x) {
  const byte = x & 255,
    n = +x;
  return [byte | 0, n * 1, byte >>> 0, byte & 511, ~~byte];
}
console.log(f(-1.5));
