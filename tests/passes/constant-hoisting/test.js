// A literal that is only tested is made once.
// gone: $/.test
function isNumber(text) {
  return /^\d+$/.test(text);
}
console.log(isNumber("12"), isNumber("a"));
