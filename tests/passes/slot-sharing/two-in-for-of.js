// Two variables of a `for`-`of` loop are cleared in one statement, and the sum that trips hand on is not.
// with: --tune=hermes
// new: low = high = void 0;
export function total(ranges) {
  var sum = 0;
  for (const range of ranges) {
    if (range) {
      var low = range[0], high = range[1];
      if (low < high) sum += high - low;
    }
  }
  return sum;
}
console.log(total([[1, 4], null, [5, 2], [0, 2]]));
