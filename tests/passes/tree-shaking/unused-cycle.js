// Functions that only name each other go.
// gone: isEven
// gone: isOdd
function isEven(n) {
  return n === 0 || isOdd(n - 1);
}
function isOdd(n) {
  return n !== 0 && isEven(n - 1);
}
console.log("done");
