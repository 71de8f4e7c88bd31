// V8 has no jump table for sparse integers, and a function with no free variable can keep no map.
// with: --tune=jitless
// gone: switch
export function isMark(code) {
  switch (code) {
    case 10: case 33: case 35: case 42: case 58: case 64: case 91: case 96: case 123: case 126:
      return true;
    default:
      return false;
  }
}
console.log([10, 11, 64, 126, "10", 64.5, NaN].map((code) => isMark(code)));
