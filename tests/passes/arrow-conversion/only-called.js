// Both are called only after the place where they stand, though one names the other ahead.
// gone: function
function isLow(n) {
  return n < limit();
}
function limit() {
  return 9;
}
console.log(isLow(1), isLow(10));
