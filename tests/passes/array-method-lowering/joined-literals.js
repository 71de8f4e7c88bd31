// Literals that are concatenated become one, with their elements in the same order.
// with: heap-analysis let-to-var
// gone: .concat(
// new: [low, low + 1, high]
function bounds(low, high) {
  return [low, low + 1].concat([high]);
}
console.log(bounds(1, 5).join(), bounds(0, 9).length);
