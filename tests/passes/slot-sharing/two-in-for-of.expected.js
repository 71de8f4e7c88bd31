export function total(ranges) {
  var sum = 0;
  for (const range of ranges) {
    var low = high = void 0;
    if (range) {
      low = range[0];
      var high = range[1];
      if (low < high) {
        sum += high - low;
      }
    }
  }
  return sum;
}
console.log(total([[1, 4], null, [5, 2], [0, 2]]));
