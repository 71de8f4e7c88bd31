// An array that stays in the file is read by index, wherever it was made.
// with: heap-analysis
// gone: [low, high] =
const bounds = [1, 9];
export function f() {
  var [low, high] = bounds;
  return high - low;
}
console.log(f());
